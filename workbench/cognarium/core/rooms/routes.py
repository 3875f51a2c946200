"""The requests that a room answers. None controls the room, and none reads a file."""

from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Annotated, TypeVar

import pydantic
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from cognarium.core.base.errors import InputError, explain
from cognarium.core.base.values import capitalised
from cognarium.core.games.merging import can_count
from cognarium.core.games.phone_page import room_page
from cognarium.core.rooms import limits
from cognarium.core.rooms.control import Phase
from cognarium.core.rooms.phone_views import DebriefViews, Json, has_debrief, view_for
from cognarium.core.rooms.room import RefusalError, Room
from cognarium.core.rooms.state import Student

HEADERS = {
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "no-referrer",
}
TOO_FAST = "That was too many requests at once. Wait a moment."
NOT_SAVED = "The lecturer's computer cannot save just now."


class Looking(pydantic.BaseModel):
    """What every request holds."""

    model_config = pydantic.ConfigDict(strict=True, allow_inf_nan=False)
    token: Annotated[str, pydantic.Field(pattern="^[0-9a-f]{32}$")]
    seen: int = -1


class Joining(Looking):
    """A request to join."""

    code: str
    earlier_name: str = ""  # the code name that this phone had in another room


class Naming(Looking):
    """A name that the student has typed."""

    typed_name: str


class Moving(Looking):
    """A move. `number` is how many the phone knows to have been made."""

    game: int
    number: int
    button: str
    thought_s: float


class Answering(Looking):
    """A vote, or the whole text of an answer."""

    prompt: str
    answer: int | str


Asked = TypeVar("Asked", bound=Looking)


async def body_of(request: Request) -> bytes:
    too_long = RefusalError(413, "That is too long to send.")
    if int(request.headers.get("content-length", 0)) > limits.LONGEST_BODY:
        raise too_long
    body = b""
    async for part in request.stream():
        if len(body := body + part) > limits.LONGEST_BODY:
            raise too_long
    return body


class PhoneRoutes:
    """Answers the phones. `on_fault` hears of whatever is not the phone's own doing."""

    def __init__(self, room: Room, worker: Executor, on_fault: Callable[[Exception], None]) -> None:
        self._room, self._worker, self._on_fault = room, worker, on_fault
        self._strangers = limits.Allowance(limits.WRONG_PER_S, limits.WRONG_BURST)
        self._allowances: dict[Student, limits.Allowance] = defaultdict(
            lambda: limits.Allowance(limits.REQUESTS_PER_S, limits.BURST)
        )
        # By a game's number and phase, since the class's part changes with the reveal.
        self._views: dict[tuple[int, Phase], DebriefViews] = {}
        self._debriefs: dict[tuple[int, Phase, Student], Future[Json]] = {}

    def application(self) -> Starlette:
        page = room_page(self._room.games, limits.LONGEST_ANSWER).encode()

        async def show_page(_: Request) -> Response:
            return HTMLResponse(page, headers=HEADERS)

        return Starlette(
            routes=[
                self._route("move", Moving, self._move),
                self._route("look", Looking, self._look),
                self._route("answer", Answering, self._answer),
                self._route("debrief", Looking, self._debrief),
                self._route("name", Naming, self._name),
                self._route("join", Joining, self._join),
                # The page is the same for any code, so that asking for it tests none.
                Route("/", show_page),
                Route("/{code}", show_page),
            ]
        )

    def _route(self, name: str, kind: type[Asked], reply: Callable[[Asked], Json]) -> Route:
        async def respond(request: Request) -> Response:
            try:
                asked = kind.model_validate_json(await body_of(request))
                return JSONResponse(reply(asked), headers=HEADERS)
            except RefusalError as error:
                refusal = error
            except (pydantic.ValidationError, ClientDisconnect):
                refusal = RefusalError(
                    400, "The room did not understand that. Load the page again."
                )
            except InputError as error:
                refusal = RefusalError(400, f"{capitalised(explain(error))}.")
            except Exception as error:
                self._on_fault(error)
                words = NOT_SAVED if isinstance(error, OSError) else "The room has a fault."
                refusal = RefusalError(503, words)
            if refusal.status in (401, 403) and not self._strangers.allows():
                refusal = RefusalError(429, TOO_FAST)
            return JSONResponse({"refusal": str(refusal)}, refusal.status, HEADERS)

        return Route(f"/phone/{name}", respond, methods=["POST"])

    def _student(self, asked: Looking) -> Student:
        if not self._allowances[student := self._room.student(asked.token)].allows():
            raise RefusalError(429, TOO_FAST)
        return student

    def _join(self, asked: Joining) -> Json:
        self._room.join(asked.code, asked.token, asked.earlier_name)
        return self._look(asked)

    def _look(self, asked: Looking) -> Json:
        return view_for(self._room, self._student(asked), asked.seen)

    def _name(self, asked: Naming) -> Json:
        self._room.name(student := self._student(asked), asked.typed_name)
        return view_for(self._room, student, asked.seen)

    def _move(self, asked: Moving) -> Json:
        student = self._student(asked)
        self._room.move(student, asked.game, asked.number, asked.button, asked.thought_s)
        return view_for(self._room, student, asked.seen)

    def _answer(self, asked: Answering) -> Json:
        self._room.answer(student := self._student(asked), asked.prompt, asked.answer)
        return view_for(self._room, student, asked.seen)

    def _debrief(self, asked: Looking) -> Json:
        """Empty until it has been worked out. The phone asks again."""
        student, played = self._student(asked), self._room.state.game
        own = played.models.get(student) if played else None
        if not (played and has_debrief(played, own)):
            raise RefusalError(409, "The debrief comes when the lecturer reveals it.")
        if (key := (played.number, played.phase, student)) not in self._debriefs:
            views = self._views.setdefault(key[:2], DebriefViews(played.game))
            counted = [model for model in played.models.values() if can_count(model)]
            own = own if own and own.finished else None
            self._debriefs[key] = self._worker.submit(views.of, own, counted)
        return self._debriefs[key].result() if self._debriefs[key].done() else {}
