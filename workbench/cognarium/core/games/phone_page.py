"""The one page that a phone gets, from a room or as a saved file. It loads nothing else."""

import base64
import hashlib
import html
import json
from collections.abc import Iterable
from importlib import resources
from typing import Any

from cognarium.core.base.errors import InputError
from cognarium.core.base.prose import as_html
from cognarium.core.charts import DASHES, ON_DARK, ON_LIGHT
from cognarium.core.games import handin
from cognarium.core.games.game import Game, GameSettings

FOLDER = resources.files("cognarium_resources") / "phone"


def check_playable(game: Game, settings: GameSettings) -> None:
    if settings.is_show_of_hands:
        raise InputError(
            f"these options of {game.title} are for a show of hands. For phones, set Who plays to "
            "One person"
        )


def game_for_phone(game: Game, settings: GameSettings) -> dict[str, Any]:
    """What a player is told before a game. It holds no option, since one may be the secret."""
    return {
        "name": game.name,
        "title": game.title,
        "question": game.question,
        "html": as_html(f"{game.about}\n{settings.remark}"),
        "keys_html": as_html(game.keys_help),
        "buttons": [each._asdict() for each in game.buttons],
        "constants": game.phone_constants,
    }


def allowed(kind: str, content: str) -> str:
    digest = base64.b64encode(hashlib.sha256(content.encode()).digest()).decode()
    return f"{kind}-src 'sha256-{digest}'"


def page_with(title: str, scripts: Iterable[str], data: object, may_connect: bool) -> str:
    def read(name: str) -> str:
        return FOLDER.joinpath(*name.split("/")).read_text("utf-8")

    def hues(colours: Iterable[str]) -> str:
        return ":root{" + "".join(f"--hue{n}:{hue};" for n, hue in enumerate(colours)) + "}"

    script = "\n".join(['"use strict";', *map(read, ("parts.js", "play.js", *scripts))])
    style = (
        f"{hues(ON_LIGHT)}@media(prefers-color-scheme:dark){{{hues(ON_DARK)}}}{read('style.css')}"
    )
    policy = ["default-src 'none'", allowed("script", script), allowed("style", style)]
    policy += ["img-src data:", "base-uri 'none'", "form-action 'none'"]
    return read("page.html").format(
        policy="; ".join(policy + ["connect-src 'self'"] * may_connect),
        title=html.escape(title),
        style=style,
        # As base 64, so that a glance at the source does not show the rule.
        data=base64.b64encode(json.dumps(data, separators=(",", ":")).encode()).decode(),
        script=script,
    )


def room_page(game_names: Iterable[str], longest_answer: int) -> str:
    pictures = (f"games/{name}.js" for name in game_names)
    scripts = (*pictures, "debrief.js", "prompts.js", "link.js", "room.js")
    data = {"dashes": DASHES, "longest_answer": longest_answer, "longest_name": handin.LONGEST_NAME}
    return page_with("Cognarium", scripts, data, may_connect=True)
