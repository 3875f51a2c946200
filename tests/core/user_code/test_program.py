"""A user's class in its own process, however it behaves."""

import subprocess
import sys
from textwrap import dedent, indent

import psutil
import pytest

from cognarium.core.definitions import Definition
from cognarium.core.user_code import process, program
from cognarium.core.user_code.consent import agree_to, agreed_by_client
from cognarium.core.user_code.errors import CodeStoppedError, UnagreedCodeError, UserCodeError
from cognarium.core.user_code.program import Call, Program
from cognarium.core.user_code.stopping import stopping_code_when
from tests.core.studies import wait_until

ACT = Call("act")
IMPORTS = "import ctypes, os, random, subprocess, sys; import numpy as np"


def source(body):
    """The body begins on line 4."""
    return f"{IMPORTS}\nclass A:\n  def act(self):\n{indent(dedent(body), '    ')}\n"


def started(body):
    agree_to([definition := Definition("agent", "/é/naïve.py", source(body))])
    (made := Program(definition, {"act": ()})).start(1, {})
    return made


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_seed_fixes_every_generator_and_nothing_carries_over():
    made = started("""\
        A.calls = getattr(A, "calls", 0) + 1
        generators = random, np.random, random.Random(), np.random.default_rng()
        return A.calls, hash("rock"), [each.random() for each in generators]""")
    first = made.call(ACT)
    assert len(set(first[2])) == 4
    made.start(2, {})
    assert made.call(ACT)[0] == 1
    assert not set(made.call(ACT)[2]) & set(first[2])
    made.close()
    made.start(1, {})
    assert made.call(ACT) == first


def test_what_it_prints_goes_to_standard_error_once(capfd):
    made = started("print('hello \\x1b[2J'); os.write(1, b'\\x1e{}'); return np.arange(2), 1")
    made.replay([ACT, ACT])
    assert made.call(ACT) == [[0, 1], 1]
    assert capfd.readouterr() == ("", "hello \\x1b[2J\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("random.choice([])", "IndexError: Cannot choose from an empty sequence"),
        ("sys.exit(0)", "it called exit"),
        ("input('Move? ')", "EOFError: an agent has no keyboard"),
        ("self.act()", "RecursionError"),
        ("ctypes.string_at(0)", "(its process ended without an answer|OSError)"),
        ("os._exit(3)", r"its process ended without an answer \(exit status 3\)"),
    ],
)
def test_a_failure_names_its_file_and_line(line, cause):
    made = started(f"\nif random: return {line}")
    made.place = 1
    with pytest.raises(UserCodeError, match=f"^naïve.py, line 5: {cause}"):
        made.call(ACT)
    assert made.place is None


@pytest.mark.parametrize("line", ["while True: print('again')", "sum(range(10**15))"])
def test_an_endless_loop_is_stopped_at_the_limit(line, monkeypatch):
    monkeypatch.setattr(program, "CALL_LIMIT_S", 0.5)
    made = started(f"pass\n{line}")
    with pytest.raises(UserCodeError, match=r"line [35]: it gave no answer in 0.5 s") as caught:
        made.call(ACT)
    assert "line 5" in str(caught.value) or sys.platform == "win32"


def test_a_call_that_is_no_longer_wanted_is_stopped(monkeypatch):
    made = started("import time\nwhile True: time.sleep(1)")
    monkeypatch.setattr(process, "GRACE_S", 0.6)
    with stopping_code_when(lambda: True), pytest.raises(CodeStoppedError):
        made.call(ACT)


def test_dropping_it_ends_its_process_and_those_that_it_started():
    sleeper = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'])"
    own, other = started(f"return os.getpid(), {sleeper}.pid").call(ACT)
    assert is_gone(own)
    if sys.platform != "win32":
        wait_until(lambda: is_gone(other))


def test_it_ends_when_cognarium_is_killed_during_an_endless_loop():
    script = (
        "from tests.core.user_code.test_program import *\n"
        "started('print(os.getpid())\\nwhile True: __import__(\"time\").sleep(1)').call(ACT)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as parent:
        child = int(parent.stderr.readline())
        parent.kill()
    wait_until(lambda: is_gone(child))


def test_a_file_in_the_working_folder_cannot_stand_in_for_a_module(tmp_path, monkeypatch):
    (tmp_path / "random.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    assert started("return random.randrange(1)").call(ACT) == 0


def test_no_process_starts_for_code_that_was_not_agreed_to(monkeypatch):
    monkeypatch.setattr(process, "launch", lambda: pytest.fail("it started"))
    known, other = (Definition("agent", "/a.py", source(f"return {n}")) for n in (1, 2))
    agree_to([known])
    with pytest.raises(UnagreedCodeError, match="--allow-code"):
        Program(other, {"act": ()}).start(1, {})
    with agreed_by_client(frozenset()), pytest.raises(UnagreedCodeError):
        Program(known, {"act": ()}).start(1, {})
