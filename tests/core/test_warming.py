"""Compiling in a process of its own."""

from cognarium.core.warming import compiling_aside, mark_of
from cognarium.experiments import EXPERIMENTS

RPS = EXPERIMENTS["rps"]


def test_an_experiment_is_compiled_aside_only_once():
    mark_of(RPS).unlink(missing_ok=True)
    with compiling_aside([RPS]) as process:
        process.join(120)
        assert process.exitcode == 0
    with compiling_aside([RPS]) as process:
        assert process is None


def test_leaving_stops_the_compiling_at_once():
    mark_of(RPS).unlink(missing_ok=True)
    with compiling_aside([RPS]) as process:
        assert process.is_alive()
    assert not process.is_alive()
    assert not mark_of(RPS).exists()
