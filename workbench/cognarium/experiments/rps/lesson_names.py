"""What a lesson can name: the players, the inspector's pages and games, and the figures."""

from cognarium.core.experiment import LessonNames
from cognarium.experiments.rps.settings import RpsSettings

PLAYERS = {"agent": "Agent", "bot": "Bot"}  # in the order of their seats
PAGES = {"choice": "Choice", "bots_rule": "Bot's rule", "game": "Game"}
# The settings do not say how many games a replay's file holds, nor a study how many parts it has.
MOST_GAMES, MOST_PARTS = 1000, 9
BY_KIND_OF_BOT = ("people", "rl-agents", "mb-agents", "own-agents", "overall")
KINDS_OF_BOT = ("", "-adaptive", "-recorded", "-others")
WHOLE = ("rmse", "bic", "variants", "look-ahead", "look-ahead-early", "tournament", "cross-table")


def game_id(place: int) -> str:
    return f"game_{place + 1}"


def lesson_names(settings: RpsSettings) -> LessonNames:
    games = {game_id(at): f"Game {at + 1}" for at in range(MOST_GAMES * settings.replays)}
    stems = (*(name + kind for name in BY_KIND_OF_BOT for kind in KINDS_OF_BOT), *WHOLE)
    parts = ("", *(f"-{number}" for number in range(1, MOST_PARTS + 1)))
    return LessonNames(PLAYERS, PAGES | games, tuple(it + part for part in parts for it in stems))
