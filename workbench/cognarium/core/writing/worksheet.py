"""A lesson as a page to print: a worksheet for students, or its answers."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from markupsafe import Markup

from cognarium.core.base.prose import as_html
from cognarium.core.lessons.lesson import Choice, Lesson
from cognarium.core.lessons.pictures import data_link
from cognarium.core.lessons.questions import split_questions
from cognarium.core.output.report import page_template
from cognarium.core.writing.answers import answers_of


class PrintedQuestion(NamedTuple):
    """Its answer is empty on a worksheet."""

    words: Markup
    answer: Markup


class PrintedStep(NamedTuple):
    """A step, or its reveal."""

    number: int
    title: str
    is_reveal: bool
    words: Markup
    picture: tuple[str, str] | None  # its link and its caption
    choices: tuple[Choice, ...]
    questions: list[PrintedQuestion]


def printed_steps(lesson: Lesson, answers: Mapping[str, str] | None) -> Iterator[PrintedStep]:
    """A reveal gives its prediction away, so a worksheet has only its questions."""
    for index, step in enumerate(lesson.steps):
        before, asked = split_questions(step.prose)
        is_reveal, is_worksheet = lesson.asked_before(index) is not None, answers is None
        given = {} if answers is None else answers_of(step, answers)
        questions = [
            PrintedQuestion(html(f"**{heading}.** {words}"), html(given.get(heading, "")))
            for heading, words in asked
        ]
        has_words = not is_reveal if is_worksheet else is_reveal or step.asks
        picture = step.picture if is_worksheet and not is_reveal else None
        if is_worksheet or has_words or questions:
            yield PrintedStep(
                step.number,
                step.title,
                is_reveal,
                html(before if has_words else ""),
                picture and (data_link(picture.content), picture.words),
                tuple(
                    it._replace(is_right=it.is_right and not is_worksheet) for it in step.choices
                ),
                questions,
            )


def html(markdown: str) -> Markup:
    return Markup(as_html(markdown))


def sheet_of(lesson: Lesson, answers: Mapping[str, str] | None = None) -> str:
    """With `answers`, which are the guide's, it is the lecturer's sheet."""
    return page_template("worksheet.html").render(
        title=lesson.title,
        summary=html(lesson.summary),
        steps=list(printed_steps(lesson, answers)),
        has_answers=answers is not None,
    )
