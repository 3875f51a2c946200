"""Small Python agents for rock-paper-scissors, and ways to see what they have done."""

import os
from pathlib import Path

import psutil

from cognarium.core.user_code import child

TINY = "--set games=2 --set rounds=6"


def agent_file(path, probabilities="return 1, 0, 0", learn="pass", top=""):
    """`top` is on line 1, `probabilities` on line 7 and `learn` on line 10."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(
        f"import os, random; import numpy as np; {top}\n"
        "class Agent:\n"
        "    def __init__(self, rate=0.5, after=3):\n"
        "        self.rate, self.after, self.asked, self.seen = rate, after, 0, []\n"
        "    def probabilities(self):\n"
        "        self.asked += 1\n"
        f"        {probabilities}\n"
        "    def learn(self, move, opponent_move):\n"
        "        self.seen.append((move, opponent_move))\n"
        f"        {learn}\n",
        "utf-8",
    )
    return Path(path).absolute()


def telltale_file(path, trace):
    """An agent that leaves the file `trace` as soon as any of it runs."""
    return agent_file(path, top=f"open({str(trace)!r}, 'w').close()")


def endless_file(path, trace):
    """From its fourth round on, it leaves `trace` and never answers."""
    leave = f"open({str(trace)!r}, 'w').close()"
    return agent_file(path, learn=f"while self.asked > 3: {leave}; __import__('time').sleep(9)")


def agents_at_work():
    """Not those of an earlier test, whose models may not have been collected yet."""
    found, ours = [], os.environ["COGNARIUM_DATA"]
    for process in psutil.Process().children(recursive=True):
        try:
            if process.environ().get("COGNARIUM_DATA", ours) == ours:
                found += [process] * (child.__file__ in process.cmdline())
        except psutil.Error:
            continue
    return found
