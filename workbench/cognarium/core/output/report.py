"""A study's report: one page that works offline, with its figures and tables beside it."""

import math
import re
from collections import Counter
from dataclasses import replace
from datetime import datetime
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import pandas as pd

from cognarium.core.analysis import methods_text, verdicts
from cognarium.core.analysis.attempts import attempt
from cognarium.core.analysis.factor_charts import first_layout, paper_figures, plot
from cognarium.core.analysis.statistics import levels_of, outcomes
from cognarium.core.analysis.study_data import StudyData
from cognarium.core.analysis.tables import every_table, table_of
from cognarium.core.base.errors import InputError
from cognarium.core.base.files import check_no_links
from cognarium.core.base.names import for_reading, with_names
from cognarium.core.base.values import format_value
from cognarium.core.charts import Figure
from cognarium.core.output.export import (
    FIGURE_KINDS,
    as_csv,
    as_xlsx,
    check_size,
    figure_bytes,
    figure_files,
    warn_of_failures,
)
from cognarium.core.output.report_folder import PAGE, publish
from cognarium.core.storage.study_folder import StudyFolder
from cognarium.core.studies.study_file import truly_titled

REPORT, WORKBOOK = "report", "tables/all.xlsx"
USUAL_WIDTH_MM = 170
MOST_ROWS, ROWS_WHEN_CUT = 40, 15
ANALYSIS_PACKAGES = ("cognarium", "pandas", "scipy", "statsmodels", "matplotlib")


class TableExcerpt(NamedTuple):
    """As much of a table as the page shows."""

    columns: dict[str, bool]  # whether each holds numbers
    rows: list[list[str]]
    length: int
    note: str


def curves_figure(data: StudyData) -> Figure:
    caption = "The curves of the study's one run (n = 1)."
    return Figure("curves", "Curves", caption, data.runs[0].model().marked_charts(), 2)


def report_figures(data: StudyData) -> list[Figure]:
    """The paper's figures, and one for each outcome unless those show all that was varied."""
    figures, paper = paper_figures(data), data.study.experiment.paper
    has_own = any(figure.charts for figure in figures)
    if not (has_own and paper and set(data.factors) <= set(paper.factors)):
        for measure in outcomes(data):
            figures += attempt(plot, data, first_layout(data)._replace(measure=measure))
    if data.study.run_count == len(data.runs) == 1:
        figures[:0] = attempt(curves_figure, data)
    seen: Counter[str] = Counter()
    for place, figure in enumerate(figures):
        name = re.sub(r"[^\w-]+", "-", figure.name)
        seen[name] += 1
        figures[place] = replace(figure, name=name if seen[name] == 1 else f"{name}-{seen[name]}")
    return figures


def cell_words(cell: Any) -> str:
    if pd.isna(cell):
        return ""
    if not isinstance(cell, float):
        return format_value(cell)
    return f"{cell:.0f}" if 1e4 <= abs(cell) < math.inf else f"{cell:.4g}"


def excerpt(table: pd.DataFrame) -> TableExcerpt:
    if "published_F" in table and table["published_F"].isna().all():
        table = table.drop(columns="published_F")
    shown = table if len(table) <= MOST_ROWS else table.head(ROWS_WHEN_CUT)
    numeric = set(table.select_dtypes("number"))
    rows = [list(map(cell_words, row)) for row in shown.astype(object).itertuples(index=False)]
    columns = {name: name in numeric for name in table.columns}
    return TableExcerpt(columns, rows, len(table), table.attrs.get("note", ""))


def heading_of(folder: StudyFolder) -> tuple[str, str]:
    """The title and description."""
    study = truly_titled(folder.study)
    return study.title or folder.path.resolve().name, study.description


def with_file_labels(table: pd.DataFrame, data: StudyData) -> pd.DataFrame:
    """The page names files as the figures do. The tables beside it keep the whole paths."""
    for name, setting in data.study.experiment.settings.declared().items():
        if setting.takes_file and name in table:
            levels = list(filter(setting.names_file, levels_of(data, name)))
            labels = {level: setting.words(level, levels) for level in levels}
            table = table.assign(**{name: [labels.get(cell, cell) for cell in table[name]]})
    return table


def page_template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("cognarium_resources", "report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(name)


def drawn_files(
    planned: list[Figure], width_mm: float, height_mm: float | None
) -> tuple[list[Figure], dict[str, bytes]]:
    figures, files = figure_files(
        planned, lambda figure, kind: figure_bytes(figure, kind, width_mm, height_mm)
    )
    undrawn = [now for was, now in zip(planned, figures, strict=True) if now is not was]
    if undrawn and not files and (width_mm, height_mm) != (USUAL_WIDTH_MM, None):
        raise InputError(f"no figure can be drawn at this size. {undrawn[0].caption}")
    warn_of_failures(figures)
    return figures, files


def table_files(tables: dict[str, pd.DataFrame]) -> dict[str, bytes]:
    files = {f"tables/{name}.csv": as_csv(table).encode() for name, table in tables.items()}
    return files | {WORKBOOK: as_xlsx(tables)}


def page_of(
    folder: StudyFolder,
    data: StudyData,
    figures: list[Figure],
    tables: dict[str, pd.DataFrame | str],
) -> str:
    study, declared = data.study, data.study.declared
    # The design lists the fixed settings, which would push the results out of sight.
    fixed = [name for name in data.settings if name not in data.factors]
    unused = [name for name in study.experiment.measures if data.table[name].isna().all()]
    names = study.experiment.names
    shown = {
        name: with_names(table, names)
        if isinstance(table, str)
        else for_reading(with_file_labels(table, data), names)
        for name, table in (tables | {"runs": data.table.drop(columns=fixed + unused)}).items()
        if name != "claims"
    }
    claims = verdicts.shown_claims(table_of(data, "claims").to_dict("records"), study)
    title, description = heading_of(folder)
    return page_template(PAGE).render(
        title=title,
        description=description,
        study=study,
        experiment=study.experiment,
        done=len(data.runs),
        left_out=data.left_out,
        written=f"{datetime.now().astimezone():%Y-%m-%d %H:%M %Z}",
        settings=declared,
        levels={name: methods_text.levels_in_words(data, name) for name in declared},
        factors=data.factors,
        changed=methods_text.changed_settings(data),
        idle=study.idle(),
        claims=claims,
        tallies=verdicts.tallies(claims),
        meanings=verdicts.MEANINGS,
        apart=verdicts.APART,
        figures=figures,
        kinds=FIGURE_KINDS,
        tables={name: t if isinstance(t, str) else excerpt(t) for name, t in shown.items()},
        workbook=WORKBOOK,
        methods=methods_text.methods_paragraph(data),
        run_versions=methods_text.versions_used(data),
        analysis_versions={name: metadata.version(name) for name in ANALYSIS_PACKAGES},
    )


def write_report(
    folder: StudyFolder, width_mm: float = USUAL_WIDTH_MM, height_mm: float | None = None
) -> Path:
    """Returns the page's path. Nothing is written until all of it has been worked out."""
    check_size(width_mm, height_mm)
    check_no_links(folder.path / REPORT)
    data = StudyData.of(folder)
    planned, tables = report_figures(data), every_table(data)
    made = {name: table for name, table in tables.items() if not isinstance(table, str)}
    figures, files = drawn_files(planned, width_mm, height_mm)
    files |= table_files(made)
    files[PAGE] = page_of(folder, data, figures, tables).encode(errors="replace")
    return publish(files, folder.path / REPORT)
