"""What a Python agent or bot must have, and the files that new ones start from."""

from cognarium.core.definitions import Definition, Parameter
from cognarium.core.user_code.reading import Methods, read_class

METHODS: Methods = {"probabilities": (), "learn": ("move", "opponent_move")}

AGENT_TEMPLATE = '''\
class MyAgent:
    """Counts the opponent's moves, and plays what beats them."""

    def __init__(self, memory=0.9):  # Each number here becomes a setting.
        self.memory = memory
        self.counts = [1.0, 1.0, 1.0]  # Rock is 0, paper is 1 and scissors is 2.

    def probabilities(self):  # Of rock, paper and scissors, in any proportion.
        rock, paper, scissors = self.counts
        return [scissors, rock, paper]

    def learn(self, move, opponent_move):  # After each round.
        self.counts = [self.memory * count for count in self.counts]
        self.counts[opponent_move] += 1
'''
BOT_TEMPLATE = '''\
class MyBot:
    """Mostly plays what would have beaten the opponent's last move."""

    def __init__(self, reliability=0.9):  # Each number here becomes a setting.
        self.reliability = reliability
        self.favourite = 0  # Rock is 0, paper is 1 and scissors is 2.

    def probabilities(self):  # Of rock, paper and scissors, in any proportion.
        chances = [(1 - self.reliability) / 2] * 3
        chances[self.favourite] = self.reliability
        return chances

    def learn(self, move, opponent_move):  # After each round.
        self.favourite = (opponent_move + 1) % 3
'''


def python_parameters(definition: Definition) -> tuple[Parameter, ...]:
    return read_class(definition, METHODS).parameters
