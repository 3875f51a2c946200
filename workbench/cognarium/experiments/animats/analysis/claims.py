"""The paper's findings. It reports no test, so each criterion puts a number on its wording."""

from collections.abc import Callable

from cognarium.core.analysis.claims import Claim
from cognarium.core.analysis.study_data import StudyData
from cognarium.core.base.values import format_value
from cognarium.experiments.animats.analysis import criteria
from cognarium.experiments.animats.analysis.criteria import (
    ACCURACY_MARGIN,
    LONG,
    NEARLY_ALL,
    RESPONSE_MARGIN,
    SHORT,
)
from cognarium.experiments.animats.settings import AnimatSettings
from cognarium.experiments.animats.tasks import TEST, Task

LITERAL = {"elite": (0, "no elite"), "bounded_weights": (False, "unbounded weights")}


def because(otherwise: str) -> Callable[[StudyData], str]:
    """A likely reason that first names the settings in which the runs leave the defaults."""

    def reason(data: StudyData) -> str:
        defaults, settings = AnimatSettings().values(), data.runs[0].settings
        # A test comes after all that the claims measure.
        no_reason = {"pattern_length", "hidden_layers", *Task.of(settings).idle()}
        no_reason |= {name for name in defaults if name.startswith(TEST)}
        changed = {
            name: value
            for name, value in settings.values().items()
            if value != defaults[name] and name not in no_reason
        }
        literal = {
            name: words for name, (off, words) in LITERAL.items() if changed.get(name) == off
        }
        declared = AnimatSettings.declared()
        others = [
            f"{name} = {'a file' if declared[name].kind == 'file' else format_value(value)}"
            for name, value in changed.items()
            if name not in literal
        ]
        sentences = [f"These runs change {', '.join(others)}."] if others else []
        if literal:
            sentences.append(
                f"These runs read the paper literally, with {' and '.join(literal.values())}. "
                "Near-perfect learning appears only with both an elite and bounded weights."
            )
        return " ".join([*sentences, otherwise])

    return reason


UNKNOWN_CODE = "The authors' equations and code were not available, so the model may differ."
UNDECODED = "Runs that never decode the pattern perseverate instead, which raises the response."
MUTATIONS = (
    "The larger network has 57 genes to the smaller's 21, so more of its children carry a "
    "mutation, which may cancel its advantage in the population's mean."
)
LEARNERS = f"At length {SHORT} with two hidden layers"
MATCHES = (
    f"within {RESPONSE_MARGIN} of the share of ones. That margin is about a seventh of the way "
    "from matching to perseveration."
)
OVER_LENGTHS = "with two hidden layers than with one, averaged over the paper's six lengths."

CLAIMS = (
    Claim(
        "Short patterns are learned almost perfectly",
        "accuracy approaching 100%",
        f"{LEARNERS}, mean pattern accuracy is above {NEARLY_ALL}.",
        criteria.short_patterns_are_learned,
        because(UNKNOWN_CODE),
    ),
    Claim(
        "Animats evolved on short patterns probability-match on the random task, and score below "
        "perseveration",
        "response near 0.67, accuracy near 0.56",
        f"{LEARNERS}, accuracy on the shuffle is below perseveration's, and the response is "
        + MATCHES,
        criteria.learners_match,
        because(UNDECODED),
    ),
    Claim(
        "Long patterns lead to perseveration in both tasks",
        "response close to 1, accuracy around 0.67",
        f"At length {LONG}, in both tasks and with both networks, the response is above "
        f"{NEARLY_ALL} and accuracy is within {ACCURACY_MARGIN} of the share of ones. That margin "
        f"is about what a response of {NEARLY_ALL} costs on the shuffle.",
        criteria.long_patterns_bring_perseveration,
        because(UNKNOWN_CODE),
    ),
    Claim(
        "The better on the pattern, the closer to matching on the random task",
        "stated in words",
        "Over the runs of the paper's 12 conditions, pattern accuracy correlates negatively with "
        "the response on the shuffle.",
        criteria.better_learners_match_more,
        because("The correlation rests on runs that decode their pattern, and there may be few."),
    ),
    Claim(
        "More hidden nodes learn better",
        "stated in words",
        f"The population's pattern accuracy is higher {OVER_LENGTHS}",
        criteria.more_nodes_learn_better,
        because(MUTATIONS),
    ),
    Claim(
        "More hidden nodes bring more matching",
        "stated in words",
        f"The population's response on the shuffle is lower (nearer matching) {OVER_LENGTHS}",
        criteria.more_nodes_match_more,
        because(UNKNOWN_CODE),
    ),
    Claim(
        "Champions with more hidden nodes learn better",
        "not reported for champions",
        f"The champion's pattern accuracy is higher {OVER_LENGTHS}",
        criteria.champions_learn_better,
        because(UNKNOWN_CODE),
        apart="This is a second measure of the claim that more hidden nodes learn better. We added "
        "it after seeing the data, so it is no independent test.",
    ),
    Claim(
        "Animats evolved on short patterns are nearer matching than perseveration",
        "implied by their matching",
        f"{LEARNERS}, the response and the accuracy on the shuffle each lie less than halfway "
        "from matching to perseveration.",
        criteria.learners_are_nearer_matching,
        because(UNDECODED),
        apart="This is a weaker scoring of the claim that these animats probability-match.",
    ),
    Claim(
        "Animats evolved on short patterns match in both tasks",
        "response near 0.67 in both",
        f"{LEARNERS}, the response in each task is {MATCHES}",
        criteria.learners_match_in_both_tasks,
        because(UNDECODED),
        apart="Both halves are counted already. Matching on the pattern follows from learning it, "
        "and matching on the shuffle is a claim of its own.",
    ),
)
