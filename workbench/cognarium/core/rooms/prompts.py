"""What a lesson asks of a room: its predictions as polls, and its numbered questions."""

import hashlib
from collections.abc import Mapping
from typing import NamedTuple

from cognarium.core.lessons.lesson import Lesson, Step
from cognarium.core.lessons.questions import split_questions


class Prompt(NamedTuple):
    """A poll, if it has choices, or else a question with a box for its answer."""

    key: str
    lesson: str
    heading: str
    words: str  # Markdown
    choices: tuple[str, ...] = ()


class Asking(NamedTuple):
    """What the phones are to show. Earlier questions can still be answered."""

    prompts: tuple[Prompt, ...]
    current: tuple[str, ...]  # the keys of those that come first
    revealed: Mapping[str, tuple[int, ...]]  # the right choices of each poll that is now over


def key_of(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def poll_of(lesson: Lesson, step: Step) -> Prompt | None:
    if not (choices := tuple(choice.words for choice in step.choices)):
        return None
    key = key_of(lesson.title, step.number, choices)
    return Prompt(key, lesson.title, step.title, step.prose, choices)


def questions_of(lesson: Lesson, step: Step) -> list[Prompt]:
    return [
        Prompt(key_of(lesson.title, step.number, heading), lesson.title, heading, words)
        for heading, words in split_questions(step.prose)[1]
    ]


def asking_at(lesson: Lesson, index: int, every_question: bool = False) -> Asking:
    step, revealed = lesson.steps[index], {}
    asked = lesson.asked_before(index) or step
    current = questions_of(lesson, step)
    if poll := poll_of(lesson, asked):
        current.insert(0, poll)
        if asked is not step:
            revealed[poll.key] = tuple(n for n, it in enumerate(asked.choices) if it.is_right)
    others = [it for each in lesson.steps * every_question for it in questions_of(lesson, each)]
    return Asking((*others, *current), tuple(prompt.key for prompt in current), revealed)
