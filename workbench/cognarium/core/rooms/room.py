"""A room's rules: what a student or the lecturer may do now. Each act is recorded, then done."""

import hashlib
import secrets
from pathlib import Path

from cognarium.core.games.game import GameModel, Games
from cognarium.core.games.handin import is_suggested, parse_code_name, suggest_code_name
from cognarium.core.games.phone_page import check_playable
from cognarium.core.interventions import Intervention
from cognarium.core.rooms.control import (
    REACHED_FROM,
    Admission,
    GameChoice,
    Phase,
    RoomCommand,
)
from cognarium.core.rooms.journal import Journal
from cognarium.core.rooms.limits import LONGEST_ANSWER, MOST_CHARACTERS_SENT, MOST_STUDENTS
from cognarium.core.rooms.state import Answer, RoomState, Student

# Pairs such as 0 and O or 5 and S are left out, and with no vowel the rest spell no word.
CODE_LETTERS, CODE_LENGTH = "BCDFGHJKMNPQRTVWXY34679", 7
# What a spreadsheet cannot hold.
UNSTORABLE = dict.fromkeys({*range(32), *range(0xD800, 0xE000), 0xFFFE, 0xFFFF} - {9, 10})


class RefusalError(Exception):
    """A phone's request cannot be met. The words are for the student."""

    def __init__(self, status: int, words: str) -> None:
        super().__init__(words)
        self.status = status


def key_for(token: str) -> str:
    """Only this is stored, so that a room's folder lets nobody act as a student."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Room:
    """An open room. It is used from one thread."""

    def __init__(self, folder: Path, games: Games) -> None:
        self.folder, self.games = folder, games
        self.journal, self.state = Journal(folder), RoomState(games)
        try:
            self.state.follow_all(self.journal.past_events(), folder)
        except BaseException:
            self.journal.close()
            raise

    def _do(self, event: str, **details: object) -> None:
        self.journal.add(done := {"event": event, **details})
        self.state.follow(done)

    def open_on(self, port: int) -> None:
        fresh = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        self._do("open", code=self.state.code or fresh, port=port)

    def obey(self, command: RoomCommand) -> None:
        """A phase that cannot follow the present one, as after a double click, is passed over."""
        played = self.state.game
        if isinstance(command, GameChoice):
            game = self.games[command.game]
            check_playable(game, settings := game.settings.parse(command.settings))
            self._do("game", **command._replace(settings=settings.values())._asdict())
        elif isinstance(command, Phase):
            if command is Phase.REVEALED:
                self.obey(Phase.ENDED)
            if played and played.phase in REACHED_FROM.get(command, ()):
                self._do("phase", phase=command)
        elif isinstance(command, Admission):
            self._do("admit", is_open=command.is_open)
        else:
            self._do("ask", **command._asdict())

    def student(self, token: str) -> Student:
        if (found := self.state.by_key.get(key_for(token))) is None:
            raise RefusalError(401, "Join the room first.")
        return found

    def join(self, code: str, token: str, earlier_name: str) -> Student:
        """The phone makes the token, so that a request which is sent twice joins once."""
        state, given = self.state, "".join(filter(str.isalnum, code)).upper()
        if not secrets.compare_digest(given.encode(), state.code.encode()):
            raise RefusalError(403, "That is not this room's code. Check it on the projector.")
        if (key := key_for(token)) not in state.by_key:
            if not state.admits:
                raise RefusalError(403, "The lecturer has closed the room to newcomers.")
            if len(state.students) >= MOST_STUDENTS:
                raise RefusalError(403, f"The room is full. It holds {MOST_STUDENTS} players.")
            name, taken = earlier_name, {student.code_name for student in state.students}
            while name in taken or not is_suggested(name):
                name = suggest_code_name()
            self._do("join", key=key, code_name=name)
        return state.by_key[key]

    def name(self, student: Student, typed: str) -> None:
        """It stands beside the code name, which never changes."""
        self._check_text_budget(student)
        name = parse_code_name(typed, "a name") if typed.strip() else ""
        if name != student.typed_name:
            self._do("name", student=student.number, typed_name=name)

    def _check_text_budget(self, student: Student) -> None:
        if student.characters_sent > MOST_CHARACTERS_SENT:
            raise RefusalError(409, "You have sent more text than the room keeps for one player.")

    def model_of(self, student: Student) -> GameModel | None:
        """A student gets their seed when they first look at a game that is under way."""
        if (played := self.state.game) is None:
            return None
        if student not in played.models and played.phase is Phase.PLAYING and played.is_ready:
            self._do("seat", student=student.number, seed=played.settings.seed_for_a_player())
        return played.models.get(student)

    def move(self, student: Student, game: int, number: int, button: str, thought_s: float) -> None:
        """Only the move that is due is taken, so one that is sent twice counts once."""
        played, model = self.state.game, self.model_of(student)
        if not (played and model and (played.number, played.phase) == (game, Phase.PLAYING)):
            return
        if button not in (each.name for each in played.game.buttons):
            raise RefusalError(400, "That is not a move in this game.")
        if number == model.applied and model.waiting:
            move = Intervention(model.time, played.game.move_for(button, thought_s))
            self._do("move", student=student.number, move=move.document())

    def answer(self, student: Student, key: str, answer: Answer) -> None:
        prompt = self.state.prompts.get(key)
        if prompt is None or isinstance(answer, int) != bool(prompt.choices):
            raise RefusalError(400, "The room has not asked that.")
        if isinstance(answer, str):
            if len(answer := answer.translate(UNSTORABLE).strip()) > LONGEST_ANSWER:
                raise RefusalError(
                    400, f"An answer can have {LONGEST_ANSWER:,} characters at most."
                )
        elif key in self.state.revealed or key not in self.state.current:
            raise RefusalError(409, "This poll is over.")
        elif answer not in range(len(prompt.choices)):
            raise RefusalError(400, "That is not one of the choices.")
        self._check_text_budget(student)
        if student.answers.get(key, "") != answer:
            self._do("answer", student=student.number, prompt=key, answer=answer)
