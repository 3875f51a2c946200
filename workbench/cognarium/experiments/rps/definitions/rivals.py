"""The built agents that ship as rivals for a fit. The builder can start from any of them."""

from importlib import resources

RIVALS = {
    "guessing": "It plays at random. Any model that is worth having must beat it.",
    "bias": "It likes some moves more than others, and never learns.",
    "habit": (
        "It repeats whatever the person played before after the same two last moves. It ignores "
        "winning and losing."
    ),
    "win_stay": "It tends to repeat a move that has just won, and to drop one that has just lost.",
    "delta": (
        "It keeps a value for each move, and shifts that value a little toward each result of the "
        "move. This is the standard model of learning from reward."
    ),
    "habit_and_reward": (
        "It adds up six tables, of moves and of steps. Each has its own credits for a win, a tie "
        "and a loss, and its own forgetting."
    ),
    "five_habits": (
        "It adds up five tables. Each favours what the person did before in a like situation. "
        "Winning matters much in only one of them."
    ),
}


def rival_text(name: str) -> str:
    return (resources.files("cognarium_resources") / "models" / f"{name}.toml").read_text("utf-8")
