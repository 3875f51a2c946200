"""The paper's findings. It reports no test, so each criterion puts a number on its wording."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from scipy import stats

from cognarium.core.claims import Claim, Finding
from cognarium.core.evidence import Evidence, NotEnoughDataError
from cognarium.core.plotting import sample_sizes
from cognarium.core.values import format_value
from cognarium.experiments.animats.settings import AnimatSettings
from cognarium.experiments.animats.strategies import matching_accuracy

LENGTHS = (3, 9, 27, 81, 243, 729)
SHORT, LONG = LENGTHS[0], LENGTHS[-1]
SMALL, LARGE = 1, 2  # hidden layers
FEWEST_RUNS = 2
NEARLY_ALL = 0.9
AROUND = 0.03
LITERAL = {"elite": (0, "no elite"), "bounded_weights": (False, "unbounded weights")}


def cells(evidence: Evidence, lengths: Sequence[int], layers: int) -> list[pd.DataFrame]:
    """One network's runs at each of these pattern lengths."""
    runs = evidence.table[evidence.table["hidden_layers"] == layers]
    found = [runs[runs["pattern_length"] == length] for length in lengths]
    lacking = [str(at) for at, cell in zip(lengths, found, strict=True) if len(cell) < FEWEST_RUNS]
    if lacking:
        raise NotEnoughDataError(
            f"Needs {FEWEST_RUNS} or more runs with hidden_layers = {layers} and "
            f"pattern_length = {', '.join(lacking)}."
        )
    return found


def margin(*samples: pd.Series) -> float:
    """Half the 95% interval of a sum or difference of the samples' means, by Welch's method."""
    variances = np.array([sample.var() / len(sample) for sample in samples])
    if not variances.any():
        return 0.0
    freedom = variances.sum() ** 2 / (variances**2 / [len(each) - 1 for each in samples]).sum()
    return float(stats.t.ppf(0.975, freedom) * np.sqrt(variances.sum()))


def mean_words(sample: pd.Series) -> str:
    return f"{sample.mean():.3f} ± {margin(sample):.3f}"


def short_patterns_are_learned(evidence: Evidence) -> Finding:
    (cell,) = cells(evidence, [SHORT], LARGE)
    accuracy = cell["pattern_accuracy"]
    detail = (
        f"Accuracy {mean_words(accuracy)} (95% interval, {sample_sizes([len(cell)])}); "
        f"the champions reach {cell['best_pattern_accuracy'].mean():.3f}."
    )
    longer = evidence.table.query(f"pattern_length == {LENGTHS[1]} and hidden_layers == {LARGE}")
    if len(longer):
        detail += f" At length {LENGTHS[1]} the mean is {longer['pattern_accuracy'].mean():.3f}."
    return Finding(accuracy.mean() >= NEARLY_ALL, accuracy.mean(), detail)


def learners_match(evidence: Evidence) -> Finding:
    (cell,) = cells(evidence, [SHORT], LARGE)
    response, accuracy = cell["random_response"], cell["random_accuracy"]
    majority = cell["share_of_ones"].mean()
    matching = matching_accuracy(majority)
    holds = (
        abs(response.mean() - majority) < (1 - majority) / 2
        and abs(accuracy.mean() - matching) < (majority - matching) / 2
        and accuracy.mean() + margin(accuracy) < majority
    )
    detail = (
        f"Response {mean_words(response)} and accuracy {mean_words(accuracy)} (95% intervals, "
        f"{sample_sizes([len(cell)])}). Matching gives {majority:.3f} and {matching:.3f}."
    )
    return Finding(holds, response.mean(), detail)


def long_patterns_bring_perseveration(evidence: Evidence) -> Finding:
    both = [cell for layers in (SMALL, LARGE) for cell in cells(evidence, [LONG], layers)]
    means = pd.DataFrame([cell.mean(numeric_only=True) for cell in both])
    responses = means[["pattern_response", "random_response"]].to_numpy()
    accuracies = means[["pattern_accuracy", "random_accuracy"]].to_numpy()
    off = np.abs(accuracies - means[["share_of_ones"]].to_numpy()).max()
    detail = (
        f"Response {responses.min():.3f} to {responses.max():.3f} and accuracy "
        f"{accuracies.min():.3f} to {accuracies.max():.3f}, over both tasks and networks "
        f"({sample_sizes([len(cell) for cell in both])} each)."
    )
    return Finding(responses.min() >= NEARLY_ALL and off <= AROUND, responses.min(), detail)


def better_learners_match_more(evidence: Evidence) -> Finding:
    runs = pd.concat([*cells(evidence, LENGTHS, SMALL), *cells(evidence, LENGTHS, LARGE)])
    pair = runs[["pattern_accuracy", "random_response"]]
    if (pair.nunique() == 1).any():
        raise NotEnoughDataError("A correlation needs runs that differ, and these are all alike.")
    result = stats.pearsonr(pair["pattern_accuracy"], pair["random_response"])
    low, high = result.confidence_interval()
    detail = (
        f"r = {result.statistic:.2f} (95% interval {low:.2f} to {high:.2f}, "
        f"{sample_sizes([len(runs)])})."
    )
    return Finding(high < 0, result.statistic, detail)


def more_nodes_learn_better(evidence: Evidence) -> Finding:
    small, large = (
        [cell["pattern_accuracy"] for cell in cells(evidence, LENGTHS, layers)]
        for layers in (SMALL, LARGE)
    )
    gains = np.array([two.mean() - one.mean() for one, two in zip(small, large, strict=True)])
    reach = margin(*small, *large) / len(LENGTHS)
    detail = (
        f"The second layer adds {gains.mean():+.3f} ± {reach:.3f} (95% interval, "
        f"{sample_sizes([len(cell) for cell in small + large])} in each cell); by length, "
        f"{gains.min():+.3f} to {gains.max():+.3f}."
    )
    return Finding(gains.mean() > reach, gains.mean(), detail)


def because(otherwise: str) -> Callable[[Evidence], str]:
    """A likely reason that first names the settings in which the runs leave the defaults."""

    def reason(evidence: Evidence) -> str:
        defaults = AnimatSettings().values()
        changed = {
            name: value
            for name, value in evidence.runs[0].settings.values().items()
            if value != defaults[name] and name not in ("pattern_length", "hidden_layers")
        }
        literal = {
            name: words for name, (off, words) in LITERAL.items() if changed.get(name) == off
        }
        others = [f"{n} = {format_value(v)}" for n, v in changed.items() if n not in literal]
        sentences = [f"These runs change {', '.join(others)}."] if others else []
        if literal:
            sentences.append(
                f"These runs read the paper literally, with {' and '.join(literal.values())}. "
                "Near-perfect learning appears only with both an elite and bounded weights."
            )
        return " ".join([*sentences, otherwise])

    return reason


UNKNOWN_CODE = "The authors' equations and code were not available, so the model may differ."

CLAIMS = (
    Claim(
        "Short patterns are learned almost perfectly",
        "accuracy approaching 100%",
        f"At length {SHORT} with two hidden layers, mean pattern accuracy is {NEARLY_ALL} or more.",
        short_patterns_are_learned,
        because(UNKNOWN_CODE),
    ),
    Claim(
        "Animats evolved on short patterns probability-match on the random task, and score below "
        "perseveration",
        "response near 0.67, accuracy near 0.56",
        f"At length {SHORT} with two hidden layers, mean random response and accuracy each lie "
        "within half the distance from matching to perseveration, and the 95% interval of "
        "accuracy lies below perseveration.",
        learners_match,
        because("Runs that never decode the pattern perseverate instead, which raises both means."),
    ),
    Claim(
        "Long patterns lead to perseveration in both tasks",
        "response close to 1, accuracy around 0.67",
        f"At length {LONG}, in both tasks and with both networks, mean response is at least "
        f"{NEARLY_ALL} and mean accuracy is within {AROUND} of the share of ones.",
        long_patterns_bring_perseveration,
        because(UNKNOWN_CODE),
    ),
    Claim(
        "The better on the pattern, the closer to matching on the random task",
        "stated in words",
        "Over the runs of the paper's 12 conditions, the correlation of pattern accuracy with "
        "random response has a 95% interval below 0.",
        better_learners_match_more,
        because("The correlation rests on runs that decode their pattern, and there may be few."),
    ),
    Claim(
        "More hidden nodes learn better",
        "stated in words",
        "Pattern accuracy with two hidden layers minus that with one, averaged over the paper's "
        "six lengths, has a 95% interval above 0.",
        more_nodes_learn_better,
        because(
            "The larger network has 57 genes to the smaller's 21, so more of its children carry "
            "a mutation, which may cancel its advantage in the population's mean."
        ),
    ),
)
