"""The draw among a chunk's productions, as a roulette wheel with its key."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from cognarium.experiments.tileworld.inspect.scene import TileworldInspection
from cognarium.gui.tileworld.glyphs import SMALL, agent_colour, arrow
from cognarium.gui.tileworld.words import ACTIONS, percent
from cognarium.gui.widgets.canvas import CENTRE, RIGHT, Drawing, block, write
from cognarium.gui.widgets.strokes import around, round_pen, solid
from cognarium.gui.widgets.theme import theme, tint
from cognarium_kernels.tileworld.codes import USE_PROBLEM_SOLVER, System

ROW = 19
TURN = 360 * 16  # as Qt counts angles


def on_wheel(centre: QPointF, share: float, radius: float) -> QPointF:
    """Clockwise from the top."""
    return centre + QPointF(math.sin(share * math.tau), -math.cos(share * math.tau)) * radius


def draw_wheel(page: Drawing, painter: QPainter, box: QRectF, seen: TileworldInspection) -> None:
    """The shares lie end to end in the kernel's order, so the pointer falls where the draw did."""
    decision, colours = seen.decisions[-1], theme()
    shares, actions = decision.shares, np.flatnonzero(decision.shares).tolist()
    by_habit = decision.system == System.PATTERN_RECOGNITION
    drawn = int(decision.action) if by_habit else USE_PROBLEM_SOLVER
    wheel = QRectF(box.left(), box.top(), box.height(), box.height())
    centre = wheel.center()
    radius = box.height() / 2
    lit = agent_colour(seen)
    looks = {
        action: (chr(ord("A") + place), lit, colours.paper)
        if action == drawn
        else (chr(ord("A") + place), tint(colours.muted, 0.3), colours.ink)
        for place, action in enumerate(actions)
    }
    start = 0.0
    for action in actions:
        share, (letter, fill, ink) = shares[action], looks[action]
        painter.setPen(round_pen(colours.paper, 1.5 if share < 1 else 0.01))
        painter.setBrush(fill)
        painter.drawPie(wheel, round(TURN * (0.25 - start)), -round(TURN * share))
        if share * math.tau * 0.76 * radius > SMALL + 2:
            spot = around(on_wheel(centre, start + share / 2, 0.76 * radius), 16)
            write(painter, spot, letter, CENTRE, colour=ink, size=SMALL, bold=True)
        start += share
    arrow(painter, QLineF(centre, on_wheel(centre, decision.draw, 0.62 * radius)), colours.ink, 2.5)
    solid(painter, colours.ink)
    painter.drawEllipse(centre, 3.5, 3.5)
    exact = [
        f"{looks[each][0]} is “{ACTIONS[each]}”, with a chance of {shares[each]:.6g}."
        for each in actions
    ]
    page.hint(
        wheel, "\n".join([f"The draw was {decision.draw:.6g}, clockwise from the top.", *exact])
    )

    room = int(box.height() / ROW)
    ranked = sorted(actions, key=lambda action: (action != drawn, -shares[action]))
    listed = sorted(ranked if len(ranked) <= room else ranked[: room - 1])
    top = centre.y() - ROW * min(len(actions), room) / 2
    row = QRectF(wheel.right() + 12, top, box.right() - wheel.right() - 12, ROW)
    own = seen.productions.chunks == seen.chunk
    ratings = dict(zip(seen.productions.actions[own], seen.productions.ratings[own], strict=True))
    for action in listed:
        (letter, fill, ink), bold = looks[action], action == drawn
        swatch = around(QPointF(row.left() + 8, row.center().y()), 16)
        block(painter, swatch, fill)
        write(painter, swatch, letter, CENTRE, colour=ink, size=SMALL, bold=True)
        write(painter, row.adjusted(22, 0, -42, 0), ACTIONS[action], size=SMALL, bold=bold)
        write(painter, row, percent(shares[action]), RIGHT, size=SMALL, bold=bold)
        rated = f"It is rated {ratings.get(action, 0):.6g}."
        page.hint(
            QRectF(row), f"The chance of “{ACTIONS[action]}” was {shares[action]:.6g}. {rated}"
        )
        row.translate(0, ROW)
    if rest := [action for action in actions if action not in listed]:
        write(painter, row, f"and {len(rest)} more", colour=colours.muted, size=SMALL)
        write(painter, row, percent(shares[rest].sum()), RIGHT, colour=colours.muted, size=SMALL)
