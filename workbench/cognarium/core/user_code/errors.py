"""The ways in which a user's code fails to give an answer."""

from typing import Self

from cognarium.core.base.errors import InputError
from cognarium.core.definitions import Definition, Mistake, MistakesError

FLAG = "--allow-code"


class UserCodeError(InputError):
    """A user's class has not answered. The model is sound, at the last time that it reached."""

    definition: Definition | None = None
    line = 0

    @classmethod
    def at(cls, definition: Definition, line: int, cause: str) -> Self:
        error = cls(visible(str(MistakesError(definition.file_name, [Mistake(line, cause)]))))
        error.definition, error.line = definition, line
        return error


class CodeRaisedError(UserCodeError):
    """The class raised an exception, and its process lives on."""


class CodeStoppedError(UserCodeError):
    """A call was given up, since nobody wanted it any more. With no message, it was not stuck."""


class UnagreedCodeError(UserCodeError):
    """Code that the user has neither named nor agreed to would have had to run."""

    def __init__(self, definitions: tuple[Definition, ...]) -> None:
        super().__init__(definitions)
        self.definitions, self.where = definitions, "PATH"

    @property
    def file_names(self) -> str:
        return ", ".join(dict.fromkeys(visible(each.file_name) for each in self.definitions))

    def __str__(self) -> str:
        return (
            f"this would run Python code that you have not agreed to ({self.file_names}). Such "
            f"code can do all that you can. Read it with: cognarium source {self.where}\n"
            f"If you trust it, add {FLAG} to this command (in Python, allow_code=True)."
        )


def visible(text: str) -> str:
    """With an escape for each character that could hide or reorder others on a screen."""
    return "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in text)
