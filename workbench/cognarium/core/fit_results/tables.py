"""A fit's tables, by name."""

from collections.abc import Callable

import pandas as pd

from cognarium.core.base.errors import InputError, suggestion
from cognarium.core.base.values import quoted
from cognarium.core.fit_results.checks import FitChecks, checks_of
from cognarium.core.fit_results.results import FitResults
from cognarium.core.fitting.folder import FitFolder

OF_FITS: dict[str, Callable[[FitResults], pd.DataFrame]] = {
    "comparison": lambda results: results.comparison,
    "fits": FitResults.fits_table,
    "estimates": FitResults.estimates_table,
    "people": FitResults.people_table,
    "notices": FitResults.notices_table,
}
OF_CHECKS: dict[str, Callable[[FitChecks], pd.DataFrame]] = {
    "confusion": FitChecks.confusion,
    "recovery": lambda checks: checks.recovery,
    "recovery_summary": lambda checks: checks.recovery_summary,
    "free_play": FitChecks.free_play_table,
    "free_play_summary": lambda checks: checks.free_play_summary,
}


def fit_table(results: FitResults, name: str) -> pd.DataFrame:
    """A study's first table is `runs`, so here that name gives `fits`."""
    if (name := "fits" if name == "runs" else name) in OF_FITS:
        return OF_FITS[name](results)
    if name not in OF_CHECKS:
        offer = suggestion(name, [*OF_FITS, *OF_CHECKS])
        raise InputError(f"a fit has no table {quoted(name)}. {offer}")
    return OF_CHECKS[name](FitChecks(results))


def every_fit_table(results: FitResults, checks: FitChecks | None) -> dict[str, pd.DataFrame]:
    tables = {name: make(results) for name, make in OF_FITS.items()}
    return tables | ({name: make(checks) for name, make in OF_CHECKS.items()} if checks else {})


def tables_of_fit(folder: FitFolder, name: str) -> dict[str, pd.DataFrame]:
    """The one of this name, or every one."""
    results = FitResults(folder)
    if name == "all":
        return every_fit_table(results, checks_of(results))
    return {"fits" if name == "runs" else name: fit_table(results, name)}
