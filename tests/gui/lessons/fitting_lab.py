from cognarium.experiments.rps.people.built_model import agent_of
from cognarium.experiments.rps.people.task import TASK
from tests.gui.lessons.rps_lab import game_rounds


def ignores_reward(_):
    (table,) = agent_of(TASK.shipped()["habit"]).tables
    return table.win == table.tie == table.loss


def are_largest(_):
    by_size = sorted(TASK.shipped().values(), key=lambda entry: len(entry.free))
    return {entry.name for entry in by_size[-2:]} == {"Habit and reward", "Five habits"}


STATED = {
    "Make the data": {
        "300 rounds": game_rounds,
        "a hidden rule": lambda s: s.step.view.tab != "watch",
    },
    "Compare the models": {"Habit alone never looks at who won": ignores_reward},
    "One mind for everyone": {
        "the two largest models, Habit and reward and Five habits": are_largest
    },
}
