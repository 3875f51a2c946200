"""The source of the experiment, and where this model parts from it."""

from cognarium.core.experiment import Paper

AUTHORS = "Gong, Mei, O'Halloran, Yu and Brockbank"
PROGRAM = "github.com/erik-brockbank/rps-model-summary, commit a006b12"

PAPER = Paper(
    citation=(
        "Brockbank, E. and Vul, E. (2024). Cognitive Psychology 151, 101654. The agents are from "
        f'the project site "Modeling Adaptive Reasoning", by {AUTHORS}.'
    ),
    factors=("agent", "bot"),
    claims="cognarium.experiments.rps.analysis.claims:CLAIMS",
    figures="cognarium.experiments.rps.analysis.figures:figures",
    method="",  # whose agents they are depends on the study
    method_details="cognarium.experiments.rps.analysis.methods:method",
    departures=(
        "An agent chooses before it learns from a round, as the source's text says. Its code lets "
        "the reinforcement learners learn first; the lookahead setting does the same.",
        "Curves cover 300 rounds in ten blocks. The source's reinforcement-learning figures show "
        "rounds 1 to 50 in bins of 5, on an axis labelled 30 to 300.",
        "A block without a win counts as 0. The source's code leaves that game out of the mean.",
        "Beta is 1 for every agent, as in the text. The code uses 4 for the No-memory learner and "
        "the model-based agents.",
        "The Two-table learner adds the rows of its tables. The text gives no formula, and the "
        "code uses only the row with the larger total.",
        "A missed round clears no table. In the source's code some agents lose what they learned.",
        "Every round is scored. The source's code skips most missed rounds, and for most agents "
        "the first one to three.",
        "The model-based transition agents have no base rates, as in the text. The code adds "
        "them; the baserate setting does the same.",
        "Model-based counts start at 1, as in the code. The text does not say.",
        "Replay scores the exact probability of a win. The source samples one move a round.",
        "The source has no free play, fitted betas, RMSE or BIC.",
    ),
)
