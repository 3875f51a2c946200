"""Tables of choices in every layout, mappings, and the files of a fit, each changed at random."""

import functools
import json
import shutil
import tempfile
import warnings
from pathlib import Path

import cognarium
from tests.core.fitting.made_up import delta_players, guessers
from tests.core.people.test_import import SHAPES
from tests.fuzz.mutations import changed_document, changed_text

TABLES = [table.to_csv(index=False) for table in (*SHAPES.values(), guessers(2, 6))]
MAPPING = """\
task = "rps"
[columns]
player = "player"
move = "opponent_move"
opponent_move = "move"
[codes]
rock = "paper"
paper = "rock"
[keep]
player = ["P13"]
"""


def imported_table(chance, folder):
    """One that is accepted gives a plain layout, which reads back the same."""
    warnings.simplefilter("ignore", UserWarning)
    given, once, twice = (folder / f"{name}.csv" for name in ("given", "once", "twice"))
    if chance.random() < 0.8:
        given.write_bytes(changed_text(chance.choice(TABLES), chance))
        cognarium.import_data(given, once)
    else:
        delta_players(2, 6).to_csv(given, index=False)
        (mapping := folder / "mapping.toml").write_bytes(changed_text(MAPPING, chance))
        cognarium.import_data(given, once, layout=mapping)
    try:
        cognarium.import_data(once, twice)
    except cognarium.InputError as error:
        raise AssertionError(f"the plain layout was refused: {error}") from error
    assert once.read_bytes() == twice.read_bytes()


@functools.cache
def stored_fits():
    kept = tempfile.TemporaryDirectory()
    options = {"models": ["bias", "delta"], "recover": 3, "workers": 1}
    for name, data in {"rps": delta_players(3, 20), "binary": guessers(3, 20)}.items():
        cognarium.fit(data, Path(kept.name, name), pooled=name == "rps", **options)
    return kept


def edited_fit(chance, folder):
    """It gives its tables or a clear refusal, and is then resumed."""
    warnings.simplefilter("ignore", UserWarning)
    fit = shutil.copytree(Path(stored_fits().name, chance.choice(("rps", "binary"))), folder / "f")
    if chance.random() < 0.5:
        file = fit / "fit.toml"
        file.write_bytes(changed_text(file.read_text("utf-8"), chance))
    else:
        file = chance.choice(sorted(fit.glob("parts/*.json")))
        file.write_text(json.dumps(changed_document(json.loads(file.read_bytes()), chance)))
    for name in ("comparison", "fits", "estimates", "people"):
        cognarium.table(fit, name)
    try:
        cognarium.fit(fit, fit, workers=1)
    except cognarium.RunsFailedError as error:
        if ".toml" in str(error) or "cannot be fitted" in str(error) or "is not one" in str(error):
            raise cognarium.InputError(str(error)) from error  # the model itself was changed
        raise
    for name in ("confusion", "recovery_summary", "free_play_summary"):
        cognarium.table(fit, name)
