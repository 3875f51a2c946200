"""The kernels' cache, and the process that fills it at the first launch."""

import os
import pickle
import shutil
from dataclasses import replace
from multiprocessing.process import BaseProcess

import pytest

from cognarium.core import compilation, warming
from cognarium.core.warming import compiling_aside, mark_of
from cognarium.experiments import EXPERIMENTS, GAMES

RPS = EXPERIMENTS["rps"]


@pytest.fixture
def cold(monkeypatch, tmp_path):
    monkeypatch.setattr(warming, "choose_cache", lambda: tmp_path)


@pytest.mark.parametrize("name", [*EXPERIMENTS, *GAMES])
def test_everything_on_offer_can_be_sent_to_a_new_process(name):
    assert pickle.loads(pickle.dumps({**EXPERIMENTS, **GAMES}[name])).name == name


def test_a_new_process_compiles_once():
    mark_of(RPS).unlink(missing_ok=True)
    with compiling_aside([RPS]) as process:
        process.join(300)
    assert process.exitcode == 0
    with compiling_aside([RPS]) as process:
        assert process is None


def test_the_launch_goes_on_where_no_process_may_start(cold, monkeypatch):
    def refuse(_):
        raise PermissionError

    monkeypatch.setattr(BaseProcess, "start", refuse)
    with compiling_aside([RPS]) as process:
        assert process is None


def test_the_launch_goes_on_with_an_experiment_that_cannot_be_sent(cold):
    with compiling_aside([replace(GAMES["rps-game"], paces=lambda _: ())]) as process:
        assert process is None


def test_a_copy_that_is_moved_or_installed_again_is_compiled_again(cold, monkeypatch, tmp_path):
    marks = {mark_of(RPS), mark_of(RPS)}
    copies = [tmp_path / "kernel.py"]
    shutil.copy2(compilation.kernel_sources()[0], copies[0])
    monkeypatch.setattr(warming, "kernel_sources", lambda: copies)
    marks.add(mark_of(RPS))
    os.utime(copies[0], (1e9, 1e9))
    assert len({*marks, mark_of(RPS)}) == 3


def test_the_kernels_digest_ignores_the_ends_of_lines(monkeypatch, tmp_path):
    monkeypatch.setattr(compilation, "kernel_sources", lambda: [tmp_path / "kernel.py"])
    digests = []
    for source in (b"a = 1\n", b"a = 1\r\n", b"a = 2\n"):
        (tmp_path / "kernel.py").write_bytes(source)
        digests.append(compilation.kernel_digest())
    assert digests[0] == digests[1] != digests[2]
