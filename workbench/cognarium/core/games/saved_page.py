"""A game as one HTML file, which needs no server."""

import hashlib
import math
from pathlib import Path
from typing import Any

from cognarium.core.base.errors import InputError, refusing_if_unable_to
from cognarium.core.base.files import write_whole
from cognarium.core.base.lazy import load
from cognarium.core.games import codes, handin
from cognarium.core.games.game import Game, GameSettings
from cognarium.core.games.page_game import PageGame, ReplyTables
from cognarium.core.games.phone_page import check_playable, game_for_phone, page_with
from cognarium.core.interventions import Intervention

SUFFIXES = (".html", ".htm")
# A saved page holds the draws of this many seeds, within so many draws in all.
MOST_SEEDS, MOST_DRAWS = 150, 24_000


def dealt(game: Game, settings: GameSettings) -> dict[int, PageGame]:
    """By seed."""
    rounds = game.replay(settings, 0).end
    seeds = {settings.seed_for_a_player() for _ in range(min(MOST_SEEDS, MOST_DRAWS // rounds))}
    return {seed: load(game.page_game)(game.replay(settings, seed)) for seed in seeds}


def check_saveable(game: Game, settings: GameSettings) -> None:
    if not game.page_game:
        raise InputError(f"{game.title} needs its whole model, so it cannot be a page. Open a room")
    if reason := settings.why_no_page:
        raise InputError(reason)
    check_playable(game, settings)


def saved_page(game: Game, settings: GameSettings) -> str:
    check_saveable(game, settings)
    games = dealt(game, settings)
    tables: list[ReplyTables] = []
    secrets: list[tuple[str, ...]] = []

    def place_in(known: list[Any], item: object) -> int:
        if item not in known:
            known.append(item)
        return known.index(item)

    deals = [
        {"seed": seed, "draws": it.draws}
        | {"tables": place_in(tables, it.tables), "secret": place_in(secrets, it.secret)}
        for seed, it in games.items()
    ]
    model = game.replay(settings, next(iter(games)))
    data = {
        "id": hashlib.sha256(
            ascii((game.name, settings.values(), list(games))).encode()
        ).hexdigest()[:16],
        "game": game_for_phone(game, settings),
        "deals": deals,
        "tables": [each._asdict() for each in tables],
        "secrets": secrets,
        "first_words": game.words_for(model.scene()),
        "step": model.moment(0).split()[0],
        "measures": {name: (it.label, it.help) for name, it in game.measures.items()},
        "moves": [
            Intervention(0, game.move_for(it.name, math.inf)).document() for it in game.buttons
        ],
        "file": handin.document_of(handin.HandIn("nobody", game, model)),
        "code": {"start": codes.START, "end": codes.END, "options": codes.stated_options(settings)}
        | {"per_byte": codes.moves_per_byte(len(game.buttons))},
        "names": {"parts": [handin.COLOURS, handin.ANIMALS], "longest": handin.LONGEST_NAME},
    }
    return page_with(game.title, (f"games/{game.name}.js", "code.js", "saved.js"), data, False)


def write_saved_page(path: Path, game: Game, settings: GameSettings) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"{path} must end in .html")
    page = saved_page(game, settings)
    with refusing_if_unable_to("write the page"):
        write_whole(path, page.encode())
