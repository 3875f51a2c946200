"""Counting a player's tries at a hand-out. Each saved try has a small record in its folder."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from cognarium.core.base.files import read_bytes, write_whole
from cognarium.core.games.game import Attempt, Game, GameModel, GameSettings
from cognarium.core.games.handin import parse_attempt
from cognarium.core.storage.run_file import UNFINISHED
from cognarium.core.studies.study import Study

RECORD = "attempt.json"


def record_of(run_file: Path) -> Path:
    return (run_file.parent if run_file.name == UNFINISHED else run_file.parent.parent) / RECORD


def earns_debrief(model: GameModel) -> bool:
    """A try that was stopped early gets none, if the next would have the same secret."""
    return model.finished and (model.reached == model.end or not model.settings.fixes_secret)


def record_attempt(run_file: Path, study: Study, attempt: Attempt, debriefed: bool) -> None:
    record = {"game": study.experiment.name, "settings": dict(study.base), "debriefed": debriefed}
    write_whole(record_of(run_file), json.dumps(record | attempt._asdict()).encode())


def read_record(path: Path) -> tuple[Attempt, dict[str, Any]] | None:
    """A damaged record is none, since it must not keep anyone from playing."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        record = json.loads(read_bytes(path, 1))
        return parse_attempt(record["number"], record["after_debrief"]), record
    return None


def attempt_in(run_file: Path) -> Attempt | None:
    """None if the game did not come from a hand-out."""
    found = read_record(record_of(run_file))
    return found[0] if found else None


def next_attempt(library: Path, game: Game, settings: GameSettings) -> Attempt:
    earlier = [
        (attempt, record)
        for attempt, record in filter(None, map(read_record, library.glob(f"*/{RECORD}")))
        if (record.get("game"), record.get("settings")) == (game.name, settings.values())
    ]
    return Attempt(
        1 + max((attempt.number for attempt, _ in earlier), default=0),
        any(attempt.after_debrief or record.get("debriefed") for attempt, record in earlier),
    )
