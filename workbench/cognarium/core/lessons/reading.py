"""From a lesson's text to its steps. Every mistake is reported with its line."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from importlib import resources
from pathlib import Path

from cognarium.core.base.errors import InputError
from cognarium.core.base.files import decode, read_bytes
from cognarium.core.base.names import plain
from cognarium.core.definitions import Mistake
from cognarium.core.experiment import Catalogue
from cognarium.core.lessons.directions import Directions
from cognarium.core.lessons.lesson import Lesson, Step
from cognarium.core.studies.study import Study, parse_count
from cognarium.core.studies.study_file import check_version

FORMAT_VERSION = 1
SUFFIXES = (".md", ".txt")
SIZE_LIMIT_MB, MOST_STEPS, MOST_DIRECTIONS = 1, 200, 2000
MOST_CHECKS = 100_000
FOLDER = Path(str(resources.files("cognarium_resources"))) / "lessons"


class LessonLimitError(InputError):
    """A lesson is past a limit, so the rest of it is not read."""


class Reader:
    """Gathers a lesson's steps, line by line."""

    def __init__(self, directions: Directions) -> None:
        self._directions = directions
        self.title = self.summary = ""
        self._prose: list[str] = []
        self.steps: list[Step] = []
        self._directions_read = self._checks = 0
        # After a run that could not be loaded, directions would be judged against the wrong one.
        self._has_run = True

    @property
    def _step(self) -> Step:
        return self._directions.step

    def read(self, line: str, number: int) -> None:
        bare = line.strip()
        if "![" in bare:
            raise InputError("a lesson shows no pictures, since it opens no other file")
        if bare.startswith(">"):
            name, _, words = bare[1:].partition(":")
            self._direct(plain(name), words.strip(), number)
        elif heading := re.fullmatch(r"(##?)(?!#)\s*(.+)", bare):
            self._head(heading[2], is_step=heading[1] == "##")
        else:
            self._prose.append(line.rstrip())

    def _head(self, title: str, is_step: bool) -> None:
        if is_step != bool(self.title):
            if is_step:  # so that the later steps are not blamed too
                self.title = title
                self._directions.begin(1, title)
            raise InputError("a lesson has one “# Title” first, and then “## Title” for each step")
        if not is_step:
            self.title = title
        elif self._step.number >= MOST_STEPS:
            raise LessonLimitError(f"a lesson has at most {MOST_STEPS} steps")
        else:
            try:
                self.close()
            finally:
                self._directions.begin(self._step.number + 1, title)

    def _direct(self, name: str, words: str, line: int) -> None:
        self._directions_read += 1
        if self._directions_read > MOST_DIRECTIONS:
            raise LessonLimitError(f"a lesson has at most {MOST_DIRECTIONS:,} directions")
        if name == "format":
            check_version(parse_count(name, words, 1, 10**6), FORMAT_VERSION)
        elif not self._step.number:
            raise InputError("a direction belongs in a step, under a line that starts with ##")
        elif name != "reveal":
            self._follow(name, words, line)
        elif self.steps and self.steps[-1].number == self._step.number:
            raise InputError("a step has only one reveal")
        else:
            self._directions.put(asks=True)
            self.close()
            self._directions.begin(self._step.number, self._step.title)

    def _follow(self, name: str, words: str, line: int) -> None:
        """Each direction has every condition and change so far checked again, which adds up."""
        if name == "load":
            self._has_run = False
        elif not self._has_run and name in self._directions.known and "choice" not in name:
            return
        self._directions.follow(name, words, line)
        self._has_run |= name == "load"
        study = self._directions.design or self._step.run
        self._checks += study.run_count // study.repeats * (1 + len(study.log))
        if self._checks > MOST_CHECKS:
            raise LessonLimitError("a lesson cannot have so many changes, or such large studies")

    def close(self) -> None:
        prose, self._prose = "\n".join(self._prose).strip(), []
        if not self._step.number:
            self.summary = " ".join(prose.split())
        elif self._step.choices and not self._step.asks:
            raise InputError(f"step {self._step.number} has choices, but no “> reveal” after them")
        else:
            self.steps.append(replace(self._step, prose=prose))


def read_through(reader: Reader, lines: list[str]) -> Iterator[Mistake]:
    for number, line in enumerate(lines, 1):
        try:
            reader.read(line, number)
        except ValueError as error:
            yield Mistake(number, str(error))
            if isinstance(error, LessonLimitError):
                return
    try:
        reader.close()
    except InputError as error:
        yield Mistake(0, str(error))
        return
    if not reader.steps:
        yield Mistake(0, "it has no step. Each starts with a line such as “## A first look”")


def mistakes_in_lesson(text: str, directions: Directions) -> list[Mistake]:
    return list(read_through(Reader(directions), re.split(r"\r\n?|\n", text)))


def parse_lesson(text: str, directions: Directions) -> Lesson:
    reader, lines = Reader(directions), re.split(r"\r\n?|\n", text)
    for line, cause in read_through(reader, lines):
        raise InputError(f"line {line}: {cause}" if line else cause)
    return Lesson(reader.title, reader.summary, tuple(reader.steps), "\n".join(lines))


def read_lesson(
    path: Path, catalogue: Catalogue, presets: Mapping[str, Study], games: Catalogue
) -> Lesson:
    text = decode(read_bytes(path, SIZE_LIMIT_MB), path)
    try:
        return parse_lesson(text, Directions(catalogue, presets, games))
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def shipped_lessons() -> dict[Path, str]:
    """Their titles, in the order of their files' names."""
    files = sorted(FOLDER.glob("[!.]*.md"))
    return {path: path.read_text("utf-8").partition("\n")[0].lstrip("# ") for path in files}
