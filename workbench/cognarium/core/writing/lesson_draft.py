"""A lesson that is being written. Each change gives a new draft, so undoing keeps the old ones."""

import itertools
from dataclasses import dataclass, replace
from typing import NamedTuple

from cognarium.core.base.errors import InputError
from cognarium.core.base.files import MEGABYTE
from cognarium.core.lessons.directions import Directions
from cognarium.core.lessons.lesson import Choice, Lesson, Step
from cognarium.core.lessons.pictures import MOST_PICTURES
from cognarium.core.lessons.questions import split_questions
from cognarium.core.lessons.reading import MOST_STEPS, SIZE_LIMIT_MB, TEXT_LIMIT_MB
from cognarium.core.writing.lesson_text import write_lesson


class DraftQuestion(NamedTuple):
    """It gets its number when the lesson is written."""

    words: str = ""
    answer: str = ""


class DraftStep(NamedTuple):
    """A step, or the reveal of one. Its questions are kept apart from its other words."""

    step: Step
    questions: tuple[DraftQuestion, ...] = ()

    @classmethod
    def of(cls, step: Step) -> "DraftStep":
        before, numbered = split_questions(step.prose)
        questions = (DraftQuestion(it.words, step.answers.get(it.heading, "")) for it in numbered)
        return cls(replace(step, prose=before, answers={}), tuple(questions))

    def but(self, **changes: object) -> "DraftStep":
        return self._replace(step=replace(self.step, **changes))  # type: ignore[arg-type]

    def showing(self, shown: Step) -> "DraftStep":
        """Its words, questions and game, with what another step puts on the screen."""
        own = self.step
        kept = ("number", "title", "prose", "choices", "asks", "notes", "game")
        return self._replace(step=replace(shown, **{name: getattr(own, name) for name in kept}))


@dataclass(frozen=True)
class LessonDraft:
    """`parts` has a reveal straight after the step that asks for it. Places count in `parts`."""

    title: str = ""
    summary: str = ""
    parts: tuple[DraftStep, ...] = ()

    @classmethod
    def of(cls, lesson: Lesson) -> "LessonDraft":
        return cls(lesson.title, lesson.summary, tuple(map(DraftStep.of, lesson.steps)))

    def is_reveal(self, place: int) -> bool:
        return place > 0 and self.parts[place - 1].step.asks

    def span(self, place: int) -> slice:
        """The places of the whole step: itself, and its reveal."""
        start = place - self.is_reveal(place)
        return slice(start, start + 1 + self.parts[start].step.asks)

    def number_of(self, place: int) -> int:
        return sum(not self.is_reveal(each) for each in range(place + 1))

    def spliced(self, span: slice, *parts: DraftStep) -> "LessonDraft":
        draft = replace(self, parts=(*self.parts[: span.start], *parts, *self.parts[span.stop :]))
        if draft.number_of(len(draft.parts) - 1) > MOST_STEPS:
            raise InputError(f"a lesson has at most {MOST_STEPS} steps")
        if sum(part.step.picture is not None for part in draft.parts) > MOST_PICTURES:
            raise InputError(f"a lesson has at most {MOST_PICTURES} pictures")
        return draft

    def check_room_for(self, picture: bytes) -> None:
        """In the lesson's text a picture takes a third more room."""
        pictures = [part.step.picture.content for part in self.parts if part.step.picture]
        if sum(map(len, {*pictures, picture})) * 4 / 3 > (SIZE_LIMIT_MB - TEXT_LIMIT_MB) * MEGABYTE:
            raise InputError(
                f"that picture would take the lesson past its limit of {SIZE_LIMIT_MB} MB"
            )

    def with_part(self, place: int, part: DraftStep) -> "LessonDraft":
        return self.spliced(slice(place, place + 1), part)

    def added_after(self, place: int, *parts: DraftStep) -> tuple["LessonDraft", int]:
        """With the place of the first new one."""
        end = self.span(place).stop if self.parts else 0
        return self.spliced(slice(end, end), *parts), end

    def duplicated(self, place: int) -> tuple["LessonDraft", int]:
        return self.added_after(place, *self.parts[self.span(place)])

    def without(self, place: int) -> tuple["LessonDraft", int]:
        """Without its reveal, a step asks for no prediction."""
        span = self.span(place)
        kept = [self.parts[span.start].but(asks=False, choices=())] * self.is_reveal(place)
        draft = self.spliced(span, *kept)
        return draft, min(span.start, len(draft.parts) - 1)

    def can_move(self, place: int, by: int) -> bool:
        span = self.span(place)
        return bool(span.start > 0 if by < 0 else span.stop < len(self.parts))

    def moved(self, place: int, by: int) -> tuple["LessonDraft", int]:
        """Past the step before it, or the one after it."""
        own = self.span(place)
        other = self.span(own.start - 1 if by < 0 else own.stop)
        first, second = (other, own) if by < 0 else (own, other)
        draft = self.spliced(
            slice(first.start, second.stop), *self.parts[second], *self.parts[first]
        )
        return draft, place + by * (other.stop - other.start)

    def with_prediction(self, place: int) -> "LessonDraft":
        """Its reveal starts with the same screen, but does not play it again."""
        asked = self.parts[place].step
        reveal = replace(asked, prose="", choices=(), notes=(), game=None)
        if asked.plays_to is not None:
            reveal = replace(reveal, time=asked.plays_to, events=(), plays_to=None)
        choices = asked.choices or (Choice("", True), Choice(""))
        asking = self.parts[place].but(asks=True, choices=choices)
        return self.spliced(slice(place, place + 1), asking, DraftStep(reveal))

    def steps(self) -> list[Step]:
        steps, numbers = [], itertools.count(1)
        for place, (step, questions) in enumerate(self.parts):
            asked = {f"Question {next(numbers)}": it for it in questions if it.words.strip()}
            prose = "\n\n".join(
                [step.prose, *(f"**{key}.** {it.words}" for key, it in asked.items())]
            )
            answers = {heading: question.answer for heading, question in asked.items()}
            steps.append(replace(step, number=place + 1, prose=prose, answers=answers))
        return steps

    def text(self, directions: Directions, is_hand_out: bool = False) -> str:
        return write_lesson(self.title, self.summary, self.steps(), directions, is_hand_out)
