"""A game as tables and draws, which a saved page can play without knowing a rule."""

from collections.abc import Mapping
from typing import NamedTuple


class ReplyTables(NamedTuple):
    """How one opponent answers. A move is the place of its button, written as one digit."""

    # By the last `memory` rounds, each as the player's move and then the reply: the reply to each
    # draw.
    replies: Mapping[str, str]
    memory: int
    # The next two are by the player's move and then the reply.
    scores: Mapping[str, list[list[float]]]  # what a round adds to each result
    words: list[list[str]]
    averaged: tuple[str, ...]  # the results that are means over the rounds, and not sums


class PageGame(NamedTuple):
    """All that one seed fixes before the first move."""

    tables: ReplyTables
    draws: str  # a digit for each round
    secret: tuple[str, ...]  # the sentences that reveal it
