"""What a room's events add up to. The same code follows them live and when the room is reopened."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from cognarium.core.games.game import Game, GameModel, Games, Stop
from cognarium.core.games.handin import parse_code_name
from cognarium.core.rooms.control import GameChoice, Phase
from cognarium.core.rooms.journal import Event, damaged
from cognarium.core.rooms.prompts import Prompt
from cognarium.core.studies.study import parse_seed

Answer = str | int  # typed, or the place of a poll's choice
LINE_CHARACTERS = 100  # about what an event adds to the record, besides its text


@dataclass(eq=False)
class Student:
    """One who has joined. Nothing in it says where from, or with what."""

    number: int
    code_name: str
    typed_name: str = ""
    answers: dict[str, Answer] = field(default_factory=dict)
    characters_sent: int = 0


@dataclass
class RoomGame:
    """One game that the room plays, with a model for each student who has begun it."""

    number: int
    game: Game
    choice: GameChoice
    phase: Phase = Phase.WAITING
    models: dict[Student, GameModel] = field(default_factory=dict)
    is_ready: bool = False

    def __post_init__(self) -> None:
        self.settings = self.game.settings.parse(self.choice.settings)

    @property
    def folder_name(self) -> str:
        return f"{self.number}-{self.game.name}"

    @property
    def begun(self) -> dict[Student, GameModel]:
        return {student: model for student, model in self.models.items() if model.applied}

    def end(self) -> None:
        for model in self.begun.values():
            if not model.finished:
                model.was_ended_by_lecturer = True
                model.play(Stop())


class RoomState:
    """The students, the games and the answers. With no `games`, only the answers are followed."""

    def __init__(self, games: Games | None) -> None:
        self._known = games
        self.code, self.port, self.admits = "", 0, True
        self.students: list[Student] = []
        self.by_key: dict[str, Student] = {}
        self.games: list[RoomGame] = []
        self.prompts: dict[str, Prompt] = {}
        self.current: tuple[str, ...] = ()
        self.revealed: dict[str, tuple[int, ...]] = {}
        self.leads_with_game = True  # or else with the prompts
        self.version = 0  # of all that the lecturer decides

    @property
    def game(self) -> RoomGame | None:
        return self.games[-1] if self.games else None

    def tally(self, poll: Prompt) -> tuple[int, ...]:
        votes = [student.answers.get(poll.key) for student in self.students]
        return tuple(map(votes.count, range(len(poll.choices))))

    def follow_all(self, events: Iterable[Event], folder: Path) -> None:
        for line, event in enumerate(events, 1):
            try:
                self.follow(event)
            except (ValueError, LookupError, TypeError, AttributeError) as error:
                raise damaged(folder, line) from error

    def follow(self, event: Event) -> None:
        kind = event["event"]
        if kind in ("game", "phase", "seat", "move"):
            if self._known:
                self._follow_game(event, self._known)
        elif kind == "open":
            self.code, self.port = str(event["code"]), range(2**16)[event["port"]]
        elif kind == "admit":
            self.admits = bool(event["is_open"])
        elif kind == "join":
            name = parse_code_name(event["code_name"])
            self.students.append(Student(len(self.students), name))
            self.by_key[event["key"]] = self.students[-1]
        elif kind == "name":
            student = self.students[event["student"]]
            student.typed_name = str(event["typed_name"])
            student.characters_sent += LINE_CHARACTERS
        elif kind == "ask":
            self._follow_asking(event)
        elif kind == "answer":
            student, prompt = self.students[event["student"]], self.prompts[event["prompt"]]
            given = event["answer"]
            answer = range(len(prompt.choices))[given] if prompt.choices else str(given)
            student.answers[prompt.key] = answer
            student.characters_sent += LINE_CHARACTERS + len(str(answer))
        else:
            raise KeyError(kind)
        self.version += kind in ("game", "phase", "ask")

    def _follow_asking(self, event: Event) -> None:
        for *words, choices in event["prompts"]:
            key, lesson, heading, markdown = map(str, words)
            self.prompts[key] = Prompt(key, lesson, heading, markdown, tuple(map(str, choices)))
        self.current = tuple(self.prompts[key].key for key in event["current"])
        for key in self.current:
            # A poll stays closed once votes have met its answer. A rehearsal closes none.
            if not any(self.tally(self.prompts[key])):
                self.revealed.pop(key, None)
        self.revealed |= {key: tuple(right) for key, right in event["revealed"].items()}
        self.leads_with_game &= not self.current

    def _follow_game(self, event: Event, known: Games) -> None:
        kind = event["event"]
        if kind == "game":
            choice = GameChoice(event["game"], event["settings"], event["is_self_paced"])
            following = RoomGame(len(self.games) + 1, known[choice.game], choice)
            if self.game:
                self.game.end()
            self.games.append(following)
        played = self.games[-1]
        if kind == "phase":
            played.phase = Phase(event["phase"])
            if played.phase is Phase.ENDED:
                played.end()
        elif kind == "seat":
            model = played.game.replay(played.settings, parse_seed(event["seed"]))
            played.models[self.students[event["student"]]] = model
        elif kind == "move":
            (done,) = played.game.parse_log([event["move"]])
            played.models[self.students[event["student"]]].play(done.action)
        self.leads_with_game |= kind in ("game", "phase")
