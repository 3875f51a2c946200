"""The numbered questions in a step's prose, and the question that a prediction asks."""

import re
from typing import NamedTuple

HEADING = re.compile(r"(?mi)^[*_]*(Question \d{1,4})[*_]*[.:][*_]*[ \t]*")
LONGEST_REMINDER = 110


class NumberedQuestion(NamedTuple):
    """One that students answer in writing. It runs to the next one, or to the end of the step."""

    heading: str
    words: str


def split_questions(prose: str) -> tuple[str, list[NumberedQuestion]]:
    """The words before the first question, and the questions."""
    before, *parts = HEADING.split(prose)
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return before.strip(), [NumberedQuestion(heading, words.strip()) for heading, words in pairs]


def asked_in(prose: str) -> str:
    """Its last sentence that asks, after as many from the same paragraph as stay short."""
    paragraphs = [" ".join(each.split()) for each in re.split(r"\n\s*\n", prose)]
    last = next((each for each in reversed(paragraphs) if "?" in each), paragraphs[-1])
    sentences = re.split(r"(?<=[.?!])\s+(?=[A-Z“\"])", re.sub(r"[*`]|^> ", "", last))
    while len(sentences) > 1 and "?" in last and "?" not in sentences[-1]:
        sentences.pop()
    while len(sentences) > 1 and len(" ".join(sentences)) > LONGEST_REMINDER:
        del sentences[0]
    return " ".join(sentences)
