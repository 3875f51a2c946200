"""What a Python file's text says, without running it."""

from textwrap import dedent

import pytest

from cognarium.core.definitions import Definition, MistakesError
from cognarium.core.user_code.reading import read_class

METHODS = {"probabilities": (), "learn": ("move", "opponent_move")}
BOTH = """
    def probabilities(self):
        return 1, 0, 0

    def learn(self, move, opponent_move):
        pass
"""


def read(text):
    return read_class(Definition("agent", "/mine.py", text), METHODS)


def parameters(text):
    return [(each.name, repr(each.default)) for each in read(text + BOTH).parameters]


def mistakes(text):
    with pytest.raises(MistakesError) as caught:
        read(text)
    return str(caught.value).splitlines()


def test_numeric_defaults_are_parameters_and_whole_numbers_stay_whole():
    text = dedent("""\
        RATE = 1 / 4
        CHANGED = 1
        CHANGED += 1
        class A:
            def __init__(self, first=1, /, depth=2, bias=-0.5, rate=RATE * 2, beta: float = 3,
                         name="x", on=True, none=None, other=CHANGED, *rest, late=1e-3, **more):
                raise SystemExit
        """)
    expected = [("depth", "2"), ("bias", "-0.5"), ("rate", "0.5"), ("beta", "3.0")]
    assert parameters(text) == [*expected, ("late", "0.001")]


def test_a_dataclass_has_its_fields_as_parameters():
    text = "@dataclass\nclass A:\n    rate: float = 0.5\n    shared: ClassVar[int] = 2\n"
    assert parameters(text) == [("rate", "0.5")]


def test_bases_and_helpers_may_stand_beside_the_class():
    base = f"class Base:\n    def __init__(self, rate=0.5): pass\n{BOTH}"
    found = read(f"class Helper: pass\n{base}\nclass Mine(Base):\n    'Plays rock.'")
    assert (found.name, found.about, found.parameters[0].name) == ("Mine", "Plays rock.", "rate")


def test_every_mistake_is_listed_with_its_line():
    text = "class A:\n    def __init__(self, rate, K=1, k=2): pass\n    def learn(self, move): pass"
    assert mistakes(text) == [
        "mine.py, line 1: A needs the method probabilities(self)",
        "mine.py, line 2: rate needs a default, such as rate=0.5",
        "mine.py, line 2: k and K would be one setting, since settings ignore capitals",
        "mine.py, line 3: this method must be learn(self, move, opponent_move)",
    ]


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("x = 1\nclass A\n", "mine.py, line 2: SyntaxError: expected ':'"),
        ("class A:\nx = 1", "mine.py, line 2: IndentationError"),
        ("\nreturn 1", "mine.py, line 2: SyntaxError: 'return' outside function"),
        ("", "mine.py, line 1: it needs a class with probabilities(self) and learn("),
        (f"class A:{BOTH}class B:{BOTH}", "mine.py, line 7: the file must hold one class"),
        ("x = 1\n\0", "mine.py"),
        ("x = " + "-" * 100_000 + "1", "mine.py: it is nested too deeply"),
    ],
    ids=range(7),
)
def test_a_file_with_no_one_class_is_refused(text, start):
    assert mistakes(text)[0].startswith(start)
