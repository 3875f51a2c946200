"""What a room leaves in its folder: a hand-in file for each game, and one sheet of answers."""

import re
import time
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from cognarium.core.base.files import check_no_links
from cognarium.core.base.lazy import importing
from cognarium.core.games.class_files import ANSWERS
from cognarium.core.games.game import GameModel
from cognarium.core.games.handin import SUFFIX, HandIn, file_stem, write_hand_in
from cognarium.core.rooms.journal import read_events
from cognarium.core.rooms.prompts import Prompt
from cognarium.core.rooms.room import Room
from cognarium.core.rooms.state import RoomGame, RoomState, Student

LONGEST_HEADING, SHEET_S = 120, 10.0

Sheet = dict[str, list[str]]


def save_game(folder: Path, hand_in: HandIn) -> None:
    check_no_links(folder)
    folder.mkdir(exist_ok=True)
    write_hand_in(folder / (file_stem(hand_in) + SUFFIX), hand_in)


def answer_words(student: Student, prompt: Prompt) -> str:
    answer = student.answers.get(prompt.key, "")
    return prompt.choices[answer] if isinstance(answer, int) else answer


def sheet_of(state: RoomState) -> Sheet:
    """A row for each student, and a column for each poll and question that was put to them."""
    students = sorted(state.students, key=lambda student: student.code_name)
    sheet = {
        "code_name": [student.code_name for student in students],
        "typed_name": [student.typed_name for student in students],
    }
    has_several = len({prompt.lesson for prompt in state.prompts.values()}) > 1
    for number, prompt in enumerate(state.prompts.values(), 1):
        words = " ".join(re.sub(r"[*`]", "", prompt.words).split())
        heading = f"Poll: {prompt.heading}" if prompt.choices else f"{prompt.heading}. {words}"
        heading = heading if len(heading) <= LONGEST_HEADING else f"{heading[:LONGEST_HEADING]}…"
        heading = f"{prompt.lesson}: {heading}" if has_several else heading
        heading += f" ({number})" * (heading in sheet)
        sheet[heading] = [answer_words(student, prompt) for student in students]
    return sheet


def save_sheet(sheet: Sheet, path: Path) -> None:
    with importing():
        import pandas as pd

        from cognarium.core.games.reporting import for_csv
        from cognarium.core.output.export import save_columns
    table = pd.DataFrame(sheet, dtype=object)
    guarded = for_csv(table, ["typed_name"]) if path.suffix.lower() == ".csv" else table
    save_columns("answers", {name: guarded[name] for name in sheet}, path)


def save_answers(folder: Path, path: Path) -> None:
    """From the record of a room, which may be open."""
    state = RoomState(games=None)
    state.follow_all((event for event, _ in read_events(folder)), folder)
    save_sheet(sheet_of(state), path)


class RoomSaver:
    """Brings a room's files up to date, in a thread of its own."""

    def __init__(self, room: Room) -> None:
        self._room, self.thread = room, ThreadPoolExecutor(1)
        self._saved: set[GameModel] = set()
        self._sheet: Sheet = {}
        self._sheet_due = 0.0

    def has_saved(self, played: RoomGame) -> bool:
        return all(model in self._saved for model in played.models.values() if model.finished)

    def save(self, is_last: bool = False) -> Future[None]:
        """A game under way is still changing, so it gets its file only when the room closes."""
        room, sheet = self._room, None
        games = [
            (room.folder / played.folder_name, HandIn(student.code_name, played.game, model))
            for played in room.state.games
            for student, model in played.begun.items()
            if (model.finished or is_last) and model not in self._saved
        ]
        if room.state.prompts and (is_last or time.monotonic() > self._sheet_due):
            sheet, self._sheet_due = sheet_of(room.state), time.monotonic() + SHEET_S
        return self.thread.submit(self._write, games, sheet)

    def _write(self, games: list[tuple[Path, HandIn]], sheet: Sheet | None) -> None:
        self._room.journal.sync()
        for folder, hand_in in games:
            save_game(folder, hand_in)
            self._saved.add(hand_in.model)
        if sheet and sheet != self._sheet:
            save_sheet(sheet, self._room.folder / ANSWERS)
            self._sheet = sheet
