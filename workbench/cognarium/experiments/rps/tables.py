"""Win rates by block, as tables."""

import numpy as np
import pandas as pd

from cognarium.core.archive import StoredRun, blamed_on
from cognarium.core.charts import Numbers
from cognarium.core.evidence import Evidence
from cognarium.core.values import Value
from cognarium.experiments.rps.settings import RpsSettings
from cognarium.experiments.rps.win_rates import (
    Curve,
    block_lengths,
    human_rates,
    over_games,
    published_people,
)


def by_condition(runs: list[StoredRun]) -> dict[RpsSettings, list[StoredRun]]:
    """Repeats of a replay hold the very same games, so only the first one counts."""
    conditions: dict[RpsSettings, list[StoredRun]] = {}
    for run in runs:
        assert isinstance(run.settings, RpsSettings)
        if run.finished and not (run.settings.replays and run.settings in conditions):
            conditions.setdefault(run.settings, []).append(run)
    return conditions


def agent_rates(run: StoredRun, settings: RpsSettings) -> Numbers:
    """(game, block)"""
    arrays = run.arrays("series")
    with blamed_on(run.path):
        wins = arrays["series/wins"].reshape(int(run.results["games_played"]), settings.blocks)
        return wins / block_lengths(settings.rounds, settings.block_rounds)


def curve_rows(keys: dict[str, Value], curve: Curve) -> list[dict[str, Value]]:
    return [
        keys | {"block": block, "win_rate": win_rate, "se": se, "n": int(n)}
        for block, (win_rate, se, n) in enumerate(zip(*curve, strict=True), start=1)
    ]


def blocks_table(evidence: Evidence) -> pd.DataFrame:
    """A row for each condition and block, over the games of all its repeats."""
    names = list(dict.fromkeys(["agent", "bot", *evidence.study.vary]))
    rows = []
    for settings, repeats in by_condition(evidence.runs).items():
        curve = over_games(np.concatenate([agent_rates(run, settings) for run in repeats]))
        rows += curve_rows({name: getattr(settings, name) for name in names}, curve)
    return pd.DataFrame(rows, columns=[*names[:2], "block", *Curve._fields, *names[2:]])


def people_table(evidence: Evidence) -> pd.DataFrame:
    """People's curves against the study's bots: those replayed, or else the published ones."""
    vary = evidence.study.vary
    others = [name for name in ("mode", "data", "rounds", "block_rounds") if name in vary]
    rows, seen = [], set()
    for settings, (run, *_) in by_condition(evidence.runs).items():
        keys = {name: getattr(settings, name) for name in ("bot", *others)}
        if tuple(keys.values()) in seen:
            continue
        seen.add(tuple(keys.values()))
        if settings.replays:
            inputs = run.inputs()
            with blamed_on(run.path):
                curve = over_games(human_rates(inputs["moves"], settings.block_rounds))
        else:
            curve = published_people()[settings.bot]
        rows += curve_rows(keys, curve)
    return pd.DataFrame(rows, columns=["bot", "block", *Curve._fields, *others])
