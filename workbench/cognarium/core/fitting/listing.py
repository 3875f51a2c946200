"""The fits in the library. Listing them loads no model."""

from pathlib import Path

from cognarium.core.base.errors import InputError, explain
from cognarium.core.base.values import count_of
from cognarium.core.experiment import Catalogue
from cognarium.core.fitting.design import FIT_FILE, experiment_for, read_design
from cognarium.core.fitting.parts import PARTS, stages_of
from cognarium.core.storage.library import Entry, changed_at


def list_fits(library: Path, catalogue: Catalogue) -> list[Entry]:
    entries = []
    for file in library.glob(f"*/{FIT_FILE}"):
        try:
            design = read_design(file.parent)
            stored = {part.name for part in file.parent.glob(f"{PARTS}/*")}
            is_done = all(
                it.file_name(design) in stored for stage in stages_of(design) for it in stage
            )
            size = count_of(len(design.models), "model") + ", unfinished" * (not is_done)
            words = design.title, experiment_for(design.task, catalogue).title, size
            entries.append(Entry(file.parent, changed_at(file), fit_words=words))
        except (InputError, OSError) as error:
            entries.append(Entry(file.parent, changed_at(file), problem=explain(error)))
    return entries
