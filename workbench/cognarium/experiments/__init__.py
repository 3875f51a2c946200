"""The experiments and games on offer. A new one is a folder here, and a name in these lists."""

from cognarium.core.experiment import Catalogue, Experiment
from cognarium.core.games.game import Games
from cognarium.experiments import animats, rps, tileworld
from cognarium.experiments.animats.game.game import GAME as BINARY_CHOICE
from cognarium.experiments.rps.game.game import GAME as RPS_GAME
from cognarium.experiments.tileworld.game.game import GAME as TILEWORLD_GAME

EXPERIMENTS: Catalogue = {
    experiment.name: experiment
    for experiment in (tileworld.EXPERIMENT, animats.EXPERIMENT, rps.EXPERIMENT)
}
GAMES: Games = {game.name: game for game in (BINARY_CHOICE, RPS_GAME, TILEWORLD_GAME)}


def all_games() -> Games:
    """For another process, to which a function can be sent but a `Game` cannot."""
    return GAMES


def experiment_or_game(name: str) -> Experiment:
    return GAMES.get(name) or EXPERIMENTS[name]
