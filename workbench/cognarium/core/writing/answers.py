"""The answers to a lesson's questions: its own, or those of the lecturer's guide."""

import re
from collections.abc import Iterable, Mapping

from cognarium.core.lessons.lesson import Lesson, Step
from cognarium.core.lessons.questions import split_questions

GUIDE = "lecturers-guide.md"
# A row of a table or an entry of a list, which starts with the numbers of its questions.
ANSWER = re.compile(r"(?m)^(?:\| (\d+(?:, \d+)*) \| (.+) \||(\d+)\. (.+))$")


def subject_of(title: str) -> str:
    return title.partition(":")[0].strip()


def answers_in_guide(guide: str, labs: Iterable[Lesson]) -> dict[str, str]:
    """By each question's words, so that an edited copy of a lab keeps those that still apply."""
    sections = {subject_of(each.partition("\n")[0]): each for each in guide.split("\n## ")}
    answers: dict[str, str] = {}
    for lab in labs:
        by_heading = {
            f"Question {number}": re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", row[2] or row[4])
            for row in ANSWER.finditer(sections.get(subject_of(lab.title), ""))
            for number in (row[1] or row[3]).split(", ")
        }
        for step in lab.steps:
            questions = split_questions(step.prose)[1]
            answers |= {
                it.words: by_heading[it.heading] for it in questions if it.heading in by_heading
            }
    return answers


def answers_of(step: Step, from_guide: Mapping[str, str]) -> dict[str, str]:
    """By heading. One that nobody has given is empty."""
    questions = split_questions(step.prose)[1]
    return {
        it.heading: step.answers.get(it.heading) or from_guide.get(it.words, "") for it in questions
    }
