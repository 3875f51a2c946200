"""All that a phone is ever told. Until a student's debrief, nothing here holds the secret."""

import functools
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cognarium.core.base.prose import as_html
from cognarium.core.charts import Chart, Numbers, Series
from cognarium.core.games.debrief import debrief_of
from cognarium.core.games.game import Game, GameModel
from cognarium.core.games.overview import ClassOverview, Viewing, framed, overview_of
from cognarium.core.games.phone_page import game_for_phone
from cognarium.core.rooms.control import Phase
from cognarium.core.rooms.prompts import Prompt
from cognarium.core.rooms.room import Room
from cognarium.core.rooms.state import RoomGame, RoomState, Student

Json = dict[str, Any]


def prompt_view(state: RoomState, prompt: Prompt, student: Student) -> Json:
    is_over = prompt.key in state.revealed
    return {
        "key": prompt.key,
        "heading": prompt.heading,
        "html": as_html(prompt.words),
        "choices": prompt.choices,
        "is_current": prompt.key in state.current,
        "answer": student.answers.get(prompt.key),
        "result": {"right": state.revealed[prompt.key], "tally": state.tally(prompt)}
        if is_over
        else None,
    }


def lecturers_part(state: RoomState, student: Student) -> Json:
    played = state.game
    shown = (it for it in state.prompts.values() if it.key in state.current or not it.choices)
    return {
        "game": played and game_for_phone(played.game, played.settings) | {"number": played.number},
        "prompts": [prompt_view(state, prompt, student) for prompt in shown],
        "leads_with_game": state.leads_with_game,
        "typed_name": student.typed_name,
    }


def has_debrief(played: RoomGame, model: GameModel | None) -> bool:
    is_done = model is not None and model.finished and played.choice.is_self_paced
    return is_done or played.phase is Phase.REVEALED


def view_for(room: Room, student: Student, seen: int) -> Json:
    """`seen` is the version of the lecturer's part that the phone already has."""
    state, model = room.state, room.model_of(student)
    view: Json = {"version": state.version, "code_name": student.code_name}
    if seen != state.version:
        view["room"] = lecturers_part(state, student)
    if played := state.game:
        view |= {"phase": played.phase, "has_debrief": has_debrief(played, model)}
    if played and model:
        view["turn"] = {
            "number": model.applied,
            "scene": (scene := model.scene())._asdict(),
            "words": played.game.words_for(scene),
            "clock": model.clock(),
            "share_done": model.reached / model.end,
            "is_finished": model.finished,
        }
    return view


def numbers(values: Numbers | None) -> list[float | None]:
    return (
        []
        if values is None
        else [round(x, 4) if math.isfinite(x) else None for x in values.tolist()]
    )


def chart_view(chart: Chart) -> Json:
    return {
        "title": chart.title,
        "x_label": chart.x_label,
        "y_label": chart.y_label,
        "y_range": chart.y_range and list(map(float, chart.y_range)),
        "references": [{"label": each.label, "y": each.y} for each in chart.references],
        "series": [
            {"label": it.label, "colour": it.colour, "dash": it.dash}
            | {"has_points": "points" in it.style}
            | {"x": numbers(it.x), "y": numbers(it.y), "error": numbers(it.error)}
            for it in chart.series
            if not it.faint
        ],
    }


def class_view(overview: ClassOverview, own: GameModel | None) -> Json:
    (chart,), curves = overview.figure.charts, overview.curves
    series = chart.series
    if own:
        # The student keeps the first colour, as in their own chart.
        others = (replace(it, colour=it.colour + (it.colour >= 0)) for it in series)
        series = (Series("You", curves.x, curves.of([own])[0], style="line and points"), *others)
    chart = framed(curves, series)
    return {"sentence": overview.sentence, "chart": chart_view(chart)}


class DebriefViews:
    """Works out students' debriefs, from finished games alone. It may be used in another thread."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._overview = functools.lru_cache(1)(lambda some: overview_of(game, some, Viewing()))

    def of(self, own: GameModel | None, counted: Sequence[GameModel]) -> Json:
        view: Json = {"own": None, "class": None}
        if own:
            debrief = debrief_of(self._game, [own], alone=True)
            view["own"] = {
                "headline": debrief.headline,
                "remarks": [*debrief.remarks, *filter(None, [debrief.caution])],
                "charts": list(map(chart_view, debrief.figures[0].charts)),
            }
        if counted:
            view["class"] = class_view(self._overview(tuple(counted)), own)
        return view
