"""What a Python agent or bot must have, and the files that new ones start from."""

import ast

from cognarium.core.base.errors import suggestion
from cognarium.core.base.values import quoted
from cognarium.core.definitions import Definition, Mistake, MistakesError, Parameter
from cognarium.core.settings import ANY_NUMBER
from cognarium.core.user_code.reading import Methods, parsed, read_class, the_lineage
from cognarium.experiments.rps.definitions.entries import fit_range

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


def stated_ranges(definition: Definition) -> dict[str, tuple[float, float]] | None:
    """Those of a line in the class such as `fit = {"rate": (0, 1)}`. No code is run."""
    tree = parsed(definition.text, definition.file_name)
    defaults = {it.name: it.default for it in read_class(definition, METHODS).parameters}
    for node in (
        node for each in the_lineage(tree, METHODS, definition.file_name) for node in each.body
    ):
        match node:
            case ast.Assign([ast.Name("fit")], value) | ast.AnnAssign(
                ast.Name("fit"), _, value
            ) if value:
                try:
                    return checked_ranges(value, defaults)
                except ValueError as error:
                    raise MistakesError(
                        definition.file_name, [Mistake(node.lineno, str(error))]
                    ) from None
    return None


def checked_ranges(node: ast.expr, defaults: dict[str, float]) -> dict[str, tuple[float, float]]:
    try:
        stated = dict(ast.literal_eval(node))
    except (ValueError, TypeError):
        raise ValueError('fit must be written out, as in fit = {"rate": (0, 1)}') from None
    ranges = {}
    for name, span in stated.items():
        if name not in defaults:
            raise ValueError(
                f"{quoted(name)} is not a parameter. {suggestion(str(name), defaults)}"
            )
        try:
            ranges[name] = fit_range(
                list(span) if isinstance(span, tuple) else span, ANY_NUMBER, defaults[name]
            )
        except ValueError as error:
            raise ValueError(f"the fit range of {name} {error}") from None
    return ranges


def python_parameters(definition: Definition) -> tuple[Parameter, ...]:
    return read_class(definition, METHODS).parameters
