"""The ways in which a user's code fails to give an answer."""

from cognarium.core.base.errors import InputError
from cognarium.core.definitions import Definition

FLAG = "--allow-code"


class UserCodeError(InputError):
    """A user's class has not answered. The model is sound, at the last time that it reached."""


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


def located(definition: Definition, line: int, cause: str) -> str:
    return visible(f"{definition.file_name}{f', line {line}' * (line > 0)}: {cause}")
