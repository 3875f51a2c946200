"""The paper's Tileworld in Mesa. It takes the kernels' draws in their order, so a seed gives the
same game. It keeps none of the records that the kernels keep for the inspector."""

import itertools
from collections import defaultdict, deque

import mesa
from mesa.discrete_space import CellAgent, OrthogonalVonNeumannGrid

from cognarium_kernels.tileworld import codes
from tests.benchmarks._mesa_chrest import Chrest
from tests.benchmarks._mesa_solver import STEPS, solve

PINNED = object()


class Tile(CellAgent):
    kind = codes.TILE


class Hole(CellAgent):
    kind = codes.HOLE


class Player(CellAgent):
    kind = codes.AGENT

    def __init__(self, model, agent_type, episodes):
        super().__init__(model)
        self.cell = model.random_empty_cell()
        self.agent_type, self.learns = agent_type, agent_type != codes.SOLVER_ONLY
        self.memory, self.episodes = Chrest(model.rules.costs), deque(maxlen=episodes)
        self.action = self.view = self.target = None
        self.holes_filled = self.problem_solving_use = self.pattern_recognition_use = 0
        self.due_tick = 0

    def look(self):
        window = self.model.windows[self.cell]
        return tuple([(seen.kind, x, y) for x, y, cell in window for seen in cell.agents])

    def step(self):
        view = self.look()
        if view == self.view:
            self.perform()
            if self.action < codes.STAY:
                view = self.look()
        self.decide(view)

    def decide(self, view):
        model, rules = self.model, self.model.rules
        self.view = view
        self.action = self.recall() if self.learns and view else codes.USE_PROBLEM_SOLVER
        self.from_solver = self.action == codes.USE_PROBLEM_SOLVER
        if self.from_solver:
            self.action, tile, hole = solve(view, rules, model.draw)
            if tile:
                self.target = PINNED if hole else model.cell_at(self.cell, *tile[1:]).agents[0]
            self.problem_solving_use += 1
            self.due_tick = model.tick + rules.problem_solving_ticks
        else:
            self.pattern_recognition_use += 1
            self.due_tick = model.tick + rules.pattern_recognition_ticks

    def recall(self):
        productions = self.memory.recognise(self.view).productions
        rated = sorted(pair for pair in productions.items() if pair[1] > 0)
        if not rated:
            return codes.USE_PROBLEM_SOLVER
        left = self.model.draw() * sum(rating for _, rating in rated)
        for action, rating in rated:
            if (left := left - rating) < 0:
                return action
        return rated[-1][0]

    def perform(self):
        model, rules = self.model, self.model.rules
        if not self.learns or self.action < codes.MOVE_TO_TILE:
            self.act()
            return
        now_ms = model.tick * rules.tick_ms
        self.episodes.append((self.view, self.action, now_ms, self.from_solver))
        offers_solver = model.draw() < rules.ps_offer_probability
        offered = codes.USE_PROBLEM_SOLVER if offers_solver else self.action
        self.memory.associate(self.view, offered, now_ms)
        if self.act():
            for view, action, then_ms, from_solver in self.episodes:
                credit = rules.reward * rules.discount ** ((now_ms - then_ms) / 1000)
                self.memory.reinforce(view, action, credit)
                if from_solver and self.agent_type == codes.CREDITS_SOLVER_TOO:
                    self.memory.reinforce(view, codes.USE_PROBLEM_SOLVER, credit)
            self.episodes.clear()

    def act(self):
        pushes = self.action >= codes.PUSH_TILE
        if self.action >= codes.STAY or (pushes and self.target is None):
            return False
        step, scored = STEPS[self.action % 4], False
        ahead = self.cell.connections[step]
        if pushes and not ahead.is_empty and (tile := ahead.agents[0]).kind == codes.TILE:
            beyond = ahead.connections[step]
            if beyond.is_empty:
                tile.cell = beyond
            elif scored := (hole := beyond.agents[0]).kind == codes.HOLE:
                tile.remove()
                hole.remove()
                self.holes_filled += 1
        if ahead.is_empty:
            self.cell = ahead
        return scored


class Tileworld(mesa.Model):
    def __init__(self, settings, rules, seed):
        super().__init__(rng=seed)
        self.rules, self.size, self.tick = rules, settings.grid_size, 0
        # In blocks, because a call to numpy for each number would slow the baseline unfairly.
        blocks = iter(lambda: self.rng.random(1024).tolist(), None)
        self.draw = itertools.chain.from_iterable(blocks).__next__
        self.grid = OrthogonalVonNeumannGrid((self.size,) * 2, torus=True, random=self.random)
        span = range(-rules.sight_radius, rules.sight_radius + 1)
        self.windows = {
            cell: [(x, y, self.cell_at(cell, x, y)) for y in span for x in span if x or y]
            for cell in self.grid.all_cells
        }
        self.expiring = defaultdict(list)
        self.players = [
            Player(self, agent_type, settings.episodic_memory)
            for agent_type in settings.agent_types
        ]

    def cell_at(self, cell, east, north):
        x, y = cell.coordinate
        return self.grid[(x + east) % self.size, (y + north) % self.size]

    def random_empty_cell(self):
        while True:
            north, east = divmod(int(self.draw() * self.size**2), self.size)
            if (cell := self.grid[east, north]).is_empty:
                return cell

    def offer_birth(self, kind, probability, lifespan_ticks):
        if self.draw() < probability and len(self.agents) < self.size**2:
            cell, thing = self.random_empty_cell(), kind(self)
            thing.cell = cell
            self.expiring[self.tick + lifespan_ticks].append(thing)

    def step(self):
        rules, tick = self.rules, self.tick
        for thing in self.expiring.pop(tick, ()):
            if thing.cell is not None:
                thing.remove()
                for player in self.players:
                    if player.target is thing:
                        player.target = None
        if tick % rules.birth_interval_ticks == 0:
            self.offer_birth(Tile, rules.tile_birth_probability, rules.tile_lifespan_ticks)
            self.offer_birth(Hole, rules.hole_birth_probability, rules.hole_lifespan_ticks)
        due = [player for player in self.players if player.due_tick == tick]
        for last in range(len(due) - 1, 0, -1):
            other = int(self.draw() * (last + 1))
            due[last], due[other] = due[other], due[last]
        for player in due:
            player.step()
        self.tick += 1
        self.running = tick < rules.last_tick
