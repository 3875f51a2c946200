"""What the columns of a file of games can be called, and what their cells can mean."""

from cognarium.core.people.roles import COUNTED, NUMBERED, Role, TaskColumns, Vocabulary
from cognarium_kernels.rps.state import LOSS, OUTCOME_OF, PAPER, ROCK, SCISSORS, TIE, TIMEOUT, WIN

MOVES = {"rock": ROCK, "paper": PAPER, "scissors": SCISSORS, "none": TIMEOUT}
OUTCOMES = {"loss": LOSS, "tie": TIE, "win": WIN}  # from the worst

PLAYED = "(move|choice|action|response|resp|throw|hand|play|gesture|decision|pick|own)"
OTHERS = "(opponents?|opp|other|rival|partner|their|ai|bot|computer|comp|cpu|p2|player_?2)"
TIMED = "(?!.*(_rt|time|prob|prev|last|lag))"


def aliases(words: dict[str, str]) -> dict[str, str]:
    return {alias: meaning for meaning, each in words.items() for alias in each.split(", ")}


COLUMNS = TaskColumns(
    step=Role("round", "Round", "The round's number. Without it, rows count in order.", (COUNTED,)),
    own=Role(
        "move",
        "Move",
        "What the person played.",
        ("move|player_move", rf"{TIMED}(.*_)?{PLAYED}(_?1)?", rf"{TIMED}.*{PLAYED}.*"),
    ),
    other=Role(
        "opponent_move",
        "Opponent's move",
        "Leave it empty if each side has a row of its own in each round.",
        (
            "opponent_move",
            rf"{TIMED}(.*_)?({OTHERS}_?{PLAYED}|{PLAYED}_?({OTHERS}|2))",
            rf"(?!is_){TIMED}(.*_)?{OTHERS}",
        ),
    ),
    check=Role(
        "outcome",
        "Outcome",
        "Whether the person won. It serves only to check the moves.",
        ("((.*_)?(player|own|human)_)?(outcome|result)", "winner"),
    ),
    choices=Vocabulary(
        MOVES,
        aliases(
            {"rock": "r, stone", "paper": "p", "scissors": "s, scissor", "none": "timeout, missed"}
        )
        | {"void": "blank"},
    ),
    checks=Vocabulary(
        OUTCOMES,
        aliases(
            {
                "win": "w, won, human, player, participant, subject, me",
                "tie": "t, d, draw, tied",
                "loss": "l, lose, lost, ai, bot, computer, opponent, cpu",
            }
        ),
    ),
    check_of=OUTCOME_OF,
    opponent=Role(
        "opponent",
        "Opponent",
        "Any name. Results are shown for each opponent.",
        (rf"bot_strategy|{OTHERS}({NUMBERED}|_?(type|strategy))", "condition|strategy|treatment"),
    ),
    is_bot=Role(
        "is_bot",
        "Is a bot",
        "Where each side has a row: true in a bot's rows, which are not fitted.",
        ("is_?(bot|computer|ai|cpu)",),
    ),
    second_player=Role(
        "second_player",
        "Second person",
        "Where one row holds two people's moves: the id of the other, who is fitted too.",
        (rf"second_player|(player_?2|p2){NUMBERED}",),
    ),
)
