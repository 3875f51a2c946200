"""Hand-built worlds, played by the compiled kernel.

North is up. `@` is the agent under test, `A` an agent that never acts, `T` a tile, `H` a hole,
`#` a wall and `.` an empty square. So is everything off the map, and nothing is born unless asked
for.
"""

import numpy as np

from cognarium_kernels.tileworld import codes, state
from cognarium_kernels.tileworld.chrest import add_child, add_primitive, recognise
from cognarium_kernels.tileworld.views import item_of, kind_of, look, offset_of
from cognarium_kernels.tileworld.world import NEVER, place_agent, place_thing, place_walls
from tests.experiments.runs import build

KINDS = {".": codes.EMPTY, "T": codes.TILE, "H": codes.HOLE, "A": codes.AGENT, "#": codes.WALL}
LETTERS = list(KINDS)
# In the order of their codes.
ACTIONS = [f"{name} {way}" for name in ("MR", "MTT", "MAT", "PT") for way in "NESW"]
ACTIONS += ["RS", "S", "PS"]
SIZE, CENTRE = 11, 5
QUIET = {"tile_birth_probability": 0, "hole_birth_probability": 0, "duration_s": 120}


def pack(items):
    return np.array([item_of(KINDS[kind], east, north) for kind, east, north in items], np.int16)


def unpack(view):
    return [(LETTERS[kind_of(item)], *offset_of(item)) for item in map(int, view)]


class RunPair:
    def __init__(self, drawing, seed=1, at=(CENTRE, CENTRE), **settings):
        """`at` is the square, east and north, on which `@` stands."""
        rows = drawing.split()
        top, left = next((r, row.index("@")) for r, row in enumerate(rows) if "@" in row)
        self.layout = [
            [((at[0] + c - left) % SIZE, (at[1] + top - r) % SIZE) for c in range(len(row))]
            for r, row in enumerate(rows)
        ]
        count = 1 + drawing.count("A")
        self.model = build("tileworld", seed, grid_size=SIZE, agents=count, **QUIET | settings)
        self.world = state.empty_world(SIZE, [self.model.settings.agent_type] * count)
        self.model.world, self.agent = self.world, self.world.agents[0]
        bystanders = iter(self.world.agents[1:])
        self.world.agents["due_tick"][1:] = NEVER
        walls = np.zeros((SIZE, SIZE), bool)
        for row, squares in zip(rows, self.layout, strict=True):
            for letter, square in zip(row, squares, strict=True):
                if letter in "@A":
                    agent = self.agent if letter == "@" else next(bystanders)
                    place_agent(self.world, agent, *square)
                elif letter == "#":
                    walls[square[::-1]] = True
                elif letter != ".":
                    self.put(letter, *square)
        place_walls(self.world, walls)

    def put(self, letter, east, north, lifespan_ticks=NEVER):
        place_thing(self.world, KINDS[letter], east, north, lifespan_ticks)

    def through(self, tick):
        """Run every tick up to and including this one."""
        self.model.advance(tick + 1)
        return self

    def perform(self, action):
        """Put an action in place of the pending one, and run until it has fallen due."""
        self.through(0).decisions[-1].action = ACTIONS.index(action)
        return self.through(int(self.agent.due_tick))

    def teach(self, ratings, items=None):
        """Give the agent a node for exactly a view, by default its present one, with ratings."""
        if len(self.model.memory.nodes) == len(self.world.agents):
            self.model.grow_memory()
        view, memory = pack(items or self.view), self.model.memory
        if recognise(memory, 0, view) == 0:
            add_primitive(memory, 0, view)
        node = recognise(memory, 0, view)
        if memory.nodes[node].contents_length < len(view):
            node = add_child(memory, 0, node, view)
        memory.nodes[node].image_length = len(view)
        for action, rating in ratings.items():
            memory.ratings[node, ACTIONS.index(action)] = rating
        return self

    def ratings(self, items):
        """The productions of the node that a view is recognised as."""
        memory = self.model.memory
        ratings = memory.ratings[recognise(memory, 0, pack(items))]
        return {ACTIONS[code]: ratings[code] for code in np.flatnonzero(ratings >= 0)}

    @property
    def view(self):
        space = self.model.scratch.seen
        radius = self.model.settings.sight_radius
        return unpack(space[: look(self.world.squares, self.agent, radius, space)])

    @property
    def decisions(self):
        """The agent's decisions so far, oldest first, until their ring wraps."""
        made = self.agent.problem_solving_use + self.agent.pattern_recognition_use
        return self.model.minds.decisions[0, :made]

    @property
    def drawing(self):
        """The map as it is now, its rows parted by spaces."""

        def letter(east, north):
            is_agent = (east, north) == (self.agent.east, self.agent.north)
            return "@" if is_agent else LETTERS[self.world.squares[north, east]]

        return " ".join("".join(letter(*square) for square in row) for row in self.layout)
