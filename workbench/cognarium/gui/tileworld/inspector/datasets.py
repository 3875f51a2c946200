"""The numbers behind the inspector's pages, for Save data."""

from functools import partial

import numpy as np

from cognarium.core.readouts.readout import Columns, in_words
from cognarium.experiments.tileworld.inspect.decision_table import SYSTEM_WORDS, decision_columns
from cognarium.experiments.tileworld.inspect.scene import Items, TileworldInspection
from cognarium.experiments.tileworld.inspect.wording import ACTIONS, KINDS
from cognarium.gui.tileworld.words import item_words
from cognarium.gui.widgets.saving import Dataset
from cognarium_kernels.records import Records
from cognarium_kernels.tileworld.codes import NO_PRODUCTION, System, kind_of, offset_of

UNITS = {"east": " (squares)", "north": " (squares)"}


def all_items(items: Items) -> str:
    return "; ".join(map(item_words, items))


def seconds(seen: TileworldInspection, ticks: np.ndarray) -> np.ndarray:
    times: np.ndarray = np.round(ticks * seen.settings.tick_s, 3)
    return times


def view_columns(seen: TileworldInspection) -> Columns:
    return {
        "Item": [KINDS[kind_of(item)] for item in seen.view],
        "East of the agent (squares)": [offset_of(item)[0] for item in seen.view],
        "North of the agent (squares)": [offset_of(item)[1] for item in seen.view],
    }


def draw_columns(seen: TileworldInspection) -> Columns:
    shares = seen.decisions["shares"][-1] if len(seen.decisions) else np.zeros(0)
    actions = np.flatnonzero(shares)
    return {"Action": in_words(actions, ACTIONS), "Chance": shares[actions]}


def recent_columns(seen: TileworldInspection) -> Columns:
    columns = decision_columns(seen.decisions, seen.notes)
    return {"Time (s)": seconds(seen, seen.decisions["tick"])} | {
        name.replace("_", " ").capitalize() + UNITS.get(name, ""): cells
        for name, cells in columns.items()
    }


def chunk_columns(seen: TileworldInspection) -> Columns:
    chunks = range(1, len(seen.tree.parents))
    return {
        "Chunk": chunks,
        "Parent (0 is the root)": seen.tree.parents[1:],
        "Fits a view that begins with": [all_items(seen.tree.contents(each)) for each in chunks],
        "Image": [all_items(seen.tree.image(each)) for each in chunks],
    }


def production_columns(seen: TileworldInspection) -> Columns:
    chunks, actions, ratings = seen.productions
    return {
        "Chunk": chunks,
        "Fits a view that begins with": [all_items(seen.tree.contents(each)) for each in chunks],
        "Action": in_words(actions, ACTIONS),
        "Rating (points)": ratings,
    }


def acted_columns(seen: TileworldInspection, acts: Records, views: tuple[Items, ...]) -> Columns:
    systems = np.where(acts["from_solver"], System.PROBLEM_SOLVING, System.PATTERN_RECOGNITION)
    return {
        "Time (s)": seconds(seen, acts["tick"]),
        "View": list(map(all_items, views)),
        "System": in_words(systems, SYSTEM_WORDS),
        "Action": in_words(acts["action"], ACTIONS),
    }


def episode_columns(seen: TileworldInspection) -> Columns:
    return acted_columns(seen, seen.episodes, seen.episode_views)


def credit_columns(seen: TileworldInspection) -> Columns:
    given, ratings = seen.credits, seen.credits["rating"]
    return acted_columns(seen, given, seen.credit_views) | {
        "Credited at (s)": seconds(seen, given["given_tick"]),
        "Credit or target (points)": given["credit"],
        "Change in the action's rating (points)": given["credit_kept"],
        "Change in the solver's rating (points)": given["solver_kept"],
        "Rating afterwards (points)": np.where(ratings == NO_PRODUCTION, np.nan, ratings),
    }


OF_ANY_AGENT = (("Recent decisions", recent_columns, ""), ("View", view_columns, "decision"))
OF_CHREST = (
    ("Chances of habits", draw_columns, "decision"),
    ("Chunks", chunk_columns, "memory"),
    ("Productions", production_columns, "productions"),
    ("Episodes", episode_columns, "episodes"),
    ("Credit", credit_columns, "episodes"),
)


def datasets_of(seen: TileworldInspection) -> list[Dataset]:
    return [
        Dataset(f"{title} of agent {seen.number + 1}", partial(columns, seen), page)
        for title, columns, page in OF_ANY_AGENT + (() if seen.own else OF_CHREST)
    ]
