"""What a fit and its checks show, in sentences."""

from collections.abc import Iterator, Sequence

import numpy as np

from cognarium.core.base.values import count_of, listed
from cognarium.core.fit_results.checks import FitChecks, checks_of
from cognarium.core.fit_results.results import FitResults
from cognarium.core.fitting.uncertainty import Z

# With fewer people than this, resampling them gives intervals that are far too narrow.
FEW_PEOPLE = 8
# A model is recovered if it wins this share of its own data, and a parameter at this correlation.
RECOVERED, WELL_CORRELATED = 0.7, 0.7
FEW_SIMULATIONS, MOST_NAMED = 10, 4
# Curves differ if they lie this many times as far apart as sampling alone would put them.
BEYOND_NOISE = 1.5
# Fitting each person is remarked on for a model with more parameters than the first, if they have
# fewer choices each than the second.
LARGE_MODEL, CHOICES_EACH = 5, 20


def named(names: Sequence[str], conjunction: str = "and") -> str:
    rest = len(names) - MOST_NAMED
    shown = [f"“{name}”" for name in (names if rest < 2 else names[:MOST_NAMED])]
    return listed(shown + [f"{rest} more"] * (rest >= 2), conjunction)


def headline(results: FitResults) -> str:
    """Whether the data tell the models apart."""
    table, people = results.comparison, len(results.people)
    best, others = table.iloc[0], table.iloc[1:]
    if len(table) == 1:
        return f"Only “{best['name']}” was fitted, so there is nothing to compare it with."
    if people < FEW_PEOPLE:
        return (
            f"“{best['name']}” comes first, but with {count_of(people, 'person')} these data "
            "cannot tell the models apart for people in general."
        )
    if rivals := others.loc[others["held_out_gap_low"] <= 0, "name"].tolist():
        return f"These data cannot tell “{best['name']}” apart from {named(rivals, 'or')}."
    return f"“{best['name']}” predicts these people better than every other model here."


def comparison_sentences(results: FitResults) -> Iterator[str]:
    table, task, people = results.comparison, results.task, len(results.people)
    best = table.iloc[0]
    if np.isfinite(best["held_out_likelihood"]):
        ends = best[["held_out_likelihood_low", "held_out_likelihood_high"]]
        interval = " (95% interval {:.3f} to {:.3f})".format(*ends) * (people > 1)
        yield (
            f"On choices that the fit did not see, “{best['name']}” gave the person's choice a "
            f"typical chance of {best['held_out_likelihood']:.3f}{interval}. A guess gives "
            f"{1 / task.options:.3f}."
        )
        if len(table) > 1 and people > 1:
            gap = table.iloc[1][["held_out_gap", "held_out_gap_low", "held_out_gap_high"]]
            lead = "{:.3f} ({:.3f} to {:.3f})".format(*gap).replace("-", "−")
            yield f"On the same people, it leads “{table.iloc[1]['name']}” by {lead}."
        beats_guessing = table["held_out_likelihood_low"] > 1 / task.options + 1e-9
        if not beats_guessing.iloc[0] and people > 1:
            which = f"“{best['name']}” is not" if beats_guessing.any() else "No model here is"
            yield f"{which} shown to predict these people better than guessing."
    else:
        yield "A pooled fit holds out whole people, so one person gives no held-out likelihood."
    if len(table) > 1:
        lowest = table.iloc[int(table["bic"].argmin())]
        close = table.loc[(table["bic_gap_low"] <= 0) & (table["model"] != lowest["model"]), "name"]
        doubt = f", though not clearly over {named(close.tolist(), 'or')}" * bool(len(close))
        agrees = "also prefers" if lowest["model"] == best["model"] else "prefers another model,"
        yield f"BIC, which charges for each parameter, {agrees} “{lowest['name']}”{doubt}."
        most = table.iloc[int(table["people_best_by_bic"].argmax())]
        count = f"{most['people_best_by_bic']:,} of {count_of(people, 'person')}"
        yield f"Person by person, “{most['name']}” has the lowest BIC most often: for {count}."
    yield from flag_sentences(results)
    if unfinished := [entry.name for entry in results.unfinished]:
        yield f"This fit is unfinished, and still lacks {named(unfinished)}."


def flag_sentences(results: FitResults) -> Iterator[str]:
    best = results.ranked[0]
    if failed := sum(not it.converged for fit in results.fits for it in fit.estimates):
        yield f"The search did not converge in {count_of(failed, 'fit')}. The tables say which."
    flags = {
        "on_bound": "on a bound of its range",
        "not_told_apart": "that the data do not pin down",
    }
    for flag, words in flags.items():
        marked = np.array([getattr(it, flag) for it in best.estimates], bool)
        if marked.any() and results.design.pooled:
            labels = np.compress(marked[0], [number.label for number in best.entry.free]).tolist()
            yield f"“{best.entry.name}” has an estimate {words}: {named(labels)}."
        elif marked.any():
            count = count_of(int(marked.any(axis=1).sum()), "person")
            yield f"For {count}, “{best.entry.name}” has an estimate {words}."
    typical = float(np.median(results.choices))
    sizes = {fit.entry.name: len(fit.entry.free) for fit in results.fits}
    large = [
        name for name, size in sizes.items() if size > max(typical / CHOICES_EACH, LARGE_MODEL)
    ]
    if large and not results.design.pooled:
        yield (
            f"A person's {typical:,.0f} choices are few for the parameters of {named(large)}. A "
            "pooled fit is the fairer test of so large a model."
        )


def model_recovery_sentences(checks: FitChecks) -> Iterator[str]:
    names, shares = [check.entry.name for check in checks.models], checks.shares
    if len(names) < 2:
        return
    lost = [at for at in range(len(names)) if shares[at, at] < RECOVERED]
    if not lost:
        least = shares.diagonal().min()
        yield f"Each model won on at least {least:.0%} of its own data, so BIC can tell them apart."
    for at in lost[:MOST_NAMED]:
        other = int(np.where(np.arange(len(names)) == at, -1, shares[at]).argmax())
        yield (
            f"Data like these cannot tell “{names[at]}” from “{names[other]}”. On its own data the "
            f"first won {shares[at, at]:.0%} of the time, and the second {shares[at, other]:.0%}."
        )
    if lost[MOST_NAMED:]:
        yield f"The same is true of {named([names[at] for at in lost[MOST_NAMED:]])}."


def parameter_sentence(checks: FitChecks) -> str:
    entry, summary = checks.models[0].entry, checks.recovery_summary
    found = summary.loc[summary["model"] == entry.id, "correlation"].to_numpy()
    if not np.isfinite(found).any():
        return f"“{entry.name}” has no parameter whose recovery these simulations can show."
    poor = np.compress(found < WELL_CORRELATED, [number.label for number in entry.free]).tolist()
    if not poor:
        least = np.nanmin(found)
        return (
            f"The parameters of “{entry.name}” came back, with correlations of {least:.2f} or more."
        )
    return (
        f"Of the {count_of(len(found), 'parameter')} of “{entry.name}”, {len(poor)} did not come "
        f"back well, with a correlation below {WELL_CORRELATED}: {named(poor)}."
    )


def free_play_sentences(checks: FitChecks) -> Iterator[str]:
    entry = checks.models[0].entry
    for name, table in checks.free_play_summary.groupby("measure", sort=False):
        people, best, label = (
            table.iloc[0],
            table.iloc[1],
            checks.task.rates[str(name)].label.lower(),
        )
        words = (
            f"Playing freely, “{entry.name}” reached a mean {label} of {best['mean']:.2f}, against "
            f"the people's {people['mean']:.2f}."
        )
        if best["distance"] > BEYOND_NOISE * best["noise"]:
            words += " Its curves lie further from theirs than chance explains."
        elif abs(best["mean"] - people["mean"]) > Z * best["gap_se"]:
            words += " That gap is larger than chance explains."
        elif np.isfinite(best["noise"]):
            words += " Its curves lie about as near to theirs as chance allows."
        yield words


def check_sentences(checks: FitChecks) -> Iterator[str]:
    yield from model_recovery_sentences(checks)
    yield parameter_sentence(checks)
    yield from free_play_sentences(checks)
    if checks.design.recover < FEW_SIMULATIONS:
        yield f"With {count_of(checks.design.recover, 'simulation')} of each, all this is rough."


def every_sentence(results: FitResults) -> Iterator[str]:
    yield headline(results)
    yield from comparison_sentences(results)
    if checks := checks_of(results):
        yield from check_sentences(checks)
