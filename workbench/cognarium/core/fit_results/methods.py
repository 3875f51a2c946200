"""A fit's methods, in paragraphs that can go into a paper."""

from collections.abc import Iterator

from cognarium.core.base.values import count_of, format_value, listed
from cognarium.core.fit_results.comparison import RESAMPLES
from cognarium.core.fit_results.results import FitResults
from cognarium.core.fitting.design import ModelEntry
from cognarium.core.fitting.parts import folds_of
from cognarium.core.fitting.uncertainty import TANGLED
from cognarium.core.fitting.work import POOLED_SCATTER
from cognarium.core.people.choices import LEFT_OUT


def ranges_words(entry: ModelEntry) -> str:
    by_range: dict[str, list[str]] = {}
    for number in entry.free:
        span = f"from {format_value(number.low)} to {format_value(number.high)}"
        by_range.setdefault(span + ", in whole numbers" * number.is_whole, []).append(number.name)
    ranges = "; ".join(f"{listed(names)} {span}" for span, names in by_range.items())
    return f"The fit searched {ranges}." if ranges else "It has no free parameter."


def data_sentences(results: FitResults) -> Iterator[str]:
    choices = results.folder.choices
    yield f"The data came from {choices.source}."
    yield results.task.summary(choices)
    if left_out := [it for it in choices.notices if it.kind == LEFT_OUT]:
        yield f"The table of notices gives the reasons for {count_of(len(left_out), 'exclusion')}."
    yield results.task.method


def fitting_sentences(results: FitResults) -> Iterator[str]:
    design = results.design
    whom = "all people together" if design.pooled else "each person"
    yield (
        f"We fitted {count_of(len(results.fits), 'model')} to {whom} by maximum likelihood, with "
        f"scipy's SLSQP from {count_of(design.starts, 'start')}: the model's own values, and "
        f"others drawn with seed {design.seed}. A search that stopped short went on by L-BFGS-B."
    )
    widened = ", widened to the sandwich estimate over people where that was larger" * design.pooled
    yield (
        f"The 95% interval of an estimate came from the curvature of the log-likelihood{widened}. "
        "An estimate was flagged if it lay on a bound, if its interval covered its whole range, or "
        f"if it correlated with another above {TANGLED}."
    )
    if design.pooled and folds_of(design):
        yield (
            f"For the held-out likelihood, people were dealt into {folds_of(design)} folds in "
            "order of appearance, and each fold was scored by a fit to the others."
        )
    elif not design.pooled:
        yield (
            f"For the held-out likelihood, the tenths of each {results.task.game_noun} were dealt "
            f"into {design.folds} folds in turn, and each fold was scored by a fit to the others. "
            "A model still learned from every round."
        )
    summed = "" if design.pooled else ", summed over people"
    yield (
        "That likelihood is exp(mean ln p). BIC is the number of free parameters times the "
        f"logarithm of the number of choices, minus twice the log-likelihood{summed}. Their "
        f"intervals are percentiles of {RESAMPLES:,} resamples of people, with no refitting."
    )


def check_sentences(results: FitResults) -> Iterator[str]:
    design, made = results.design, count_of(results.design.recover, "simulation")
    how = "one of the people, at that person's fitted values"
    if design.pooled:
        how = f"all the people, at values drawn within {POOLED_SCATTER:.0%} of the fitted ones"
    yield (
        f"Following Wilson and Collins (2019, eLife 8, e49547), we made {made} of each model. In "
        f"each it took the place of {how}, and played {results.task.free_play}."
    )
    yield (
        "Every model was fitted to each simulation, and the one with the lowest BIC won. Each "
        "model also played once in every person's place, at its fitted values."
    )


def methods_paragraphs(results: FitResults, is_checked: bool) -> list[str]:
    versions = listed([f"{name} {version}" for name, version in results.design.versions.items()])
    parts = [data_sentences(results), fitting_sentences(results)]
    parts += [check_sentences(results)] * is_checked
    return [*(" ".join(sentences) for sentences in parts), f"The fit was begun with {versions}."]
