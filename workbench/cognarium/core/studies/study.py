"""A study: base settings x varied settings x repeats, and the runs that this makes."""

import hashlib
import itertools
import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cognarium.core.base.errors import InputError, SettingsError
from cognarium.core.base.values import Value, check_range, format_value, parse_whole_number
from cognarium.core.experiment import Experiment
from cognarium.core.interventions import Change, Log, Parent, settings_after
from cognarium.core.settings import Setting, Settings
from cognarium.core.studies.entrants import check_entrants, entrants_in, for_second_seat
from cognarium.core.studies.levels import with_range
from cognarium.core.studies.parameters import (
    NO_SETTINGS,
    as_typed,
    owners_in,
    passed_on,
    with_full_names,
)

DEFAULT_SEED = 1
# Larger seeds would not survive a spreadsheet's, R's or JSON's floating point.
SEED_BITS = 53
HIGHEST_SEED = 2**SEED_BITS - 1
MOST_RUNS = 100_000
MOST_CONDITIONS = 10_000
# Conditions times changes of settings, each of which has to be checked.
MOST_CHANGES = 50_000


def parse_count(name: str, given: object, lowest: int, highest: int) -> int:
    try:
        count = parse_whole_number(given)
        check_range(count, lowest, highest)
    except ValueError as error:
        raise SettingsError({name: str(error)}) from None
    return count


def parse_seed(given: object) -> int:
    return parse_count("seed", given, 0, HIGHEST_SEED)


def check_are_settings(names: Sequence[str]) -> None:
    for name in NO_SETTINGS:
        if name in names:
            advice = f"Use --{name}, or put it above the first [heading] of a study file."
            raise SettingsError({name: f"is not a setting. {advice}"})


def digest_of(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def condition_hash(varied: Mapping[str, Value]) -> str:
    return digest_of(varied)[:12]


@dataclass(frozen=True)
class PlannedRun:
    """One run that a study calls for."""

    settings: Settings
    varied: Mapping[str, Value]
    repeat: int
    seed: int
    condition: int  # its place in the study's `conditions`
    log: Log
    parent: Parent | None
    is_alone: bool  # in a study of one

    @cached_property
    def file_name(self) -> str:
        """Safe on any file system, and the same however the study grows."""
        return f"{condition_hash(self.varied)}-{self.repeat:04d}.h5"

    @property
    def label(self) -> str:
        levels = [f"{name}={format_value(value)}" for name, value in self.varied.items()]
        return ", ".join([*levels, f"repeat {self.repeat}"])


@dataclass(frozen=True)
class Study:
    """Base settings, varied settings and repeats. Build one with `design`, which checks it."""

    experiment: Experiment
    # Every setting, and any parameter that was given. A varied one's serves only for watching.
    base: Mapping[str, Value]
    vary: Mapping[str, tuple[Value, ...]]
    repeats: int
    seed: int
    title: str = ""
    description: str = ""
    log: Log = ()  # what every run meets
    parent: Parent | None = None

    @classmethod
    def design(
        cls,
        experiment: Experiment,
        settings: Mapping[str, object] | None = None,
        vary: Mapping[str, Sequence[object]] | None = None,
        repeats: object = 1,
        seed: object = DEFAULT_SEED,
        title: str = "",
        description: str = "",
        log: Log = (),
        parent: Parent | None = None,
    ) -> "Study":
        declared = experiment.settings
        check_are_settings([*(settings or ()), *(vary or ())])
        study = cls(
            experiment,
            declared().values() | declared.held(declared.parse_each(settings or {})),
            {name: parse_levels(declared, name, given) for name, given in (vary or {}).items()},
            parse_count("repeats", repeats, 1, MOST_RUNS),
            parse_seed(seed),
            title,
            description,
            log,
            parent,
        )
        check_entrants(experiment, study.vary)
        if study.run_count > MOST_RUNS:
            raise InputError(
                f"repeats and levels make {study.run_count:,} runs; the limit is {MOST_RUNS:,}"
            )
        if study.run_count > MOST_CONDITIONS * study.repeats:
            raise InputError(f"vary: the levels make more than {MOST_CONDITIONS:,} conditions")
        changes = sum(isinstance(each.action, Change) for each in log)
        if changes * study.run_count > MOST_CHANGES * study.repeats:
            raise InputError(
                f"interventions: changes of settings times conditions must be at most "
                f"{MOST_CHANGES:,}"
            )
        for _, combination in study.conditions:
            settings_after(combination, log)  # each must be valid, and stay so
        return study

    def changed(
        self,
        settings: Mapping[str, object] | None = None,
        vary: Mapping[str, Sequence[object]] | None = None,
        repeats: object = None,
        seed: object = None,
    ) -> "Study":
        """This study with some parts replaced. Setting a varied value fixes it."""
        declared, settings, vary = self.experiment.settings, settings or {}, vary or {}
        unset = {name: levels for name, levels in self.vary.items() if name not in settings}
        owners = owners_in(declared, {**self.base, **settings}, {**unset, **vary})
        vary = with_full_names(declared, vary, owners)
        if both := [name for name in with_full_names(declared, settings, owners) if name in vary]:
            raise SettingsError(dict.fromkeys(both, "cannot be both set and varied"))
        settings = as_typed(declared, settings, owners)
        # A file's parameters go with it.
        stays = {*declared.declared(), *self._parameters_of(owners)}
        still_varied = {name: it for name, it in unset.items() if name in stays - settings.keys()}
        return Study.design(
            self.experiment,
            {**{name: it for name, it in self.base.items() if name in stays}, **settings},
            {**still_varied, **vary},
            self.repeats if repeats is None else repeats,
            self.seed if seed is None else seed,
            self.title,
            self.description,
            self.log,
            # With other settings or another seed, it has no past in common with the parent.
            None if settings or vary or seed is not None else self.parent,
        )

    @cached_property
    def declared(self) -> dict[str, Setting]:
        """The experiment's settings, and then each parameter that it sets or varies."""
        known = self.experiment.settings.declared()
        return {name: known[name] for name in (*self.base, *self.vary)}

    def _parameters_of(self, owners: list[str]) -> list[str]:
        return [name for name, it in self.declared.items() if it.parameter_of in owners]

    @property
    def base_settings(self) -> Settings:
        """Those that are watched. They need not be valid alone, so this may raise."""
        return self.experiment.settings.parse(self.base)

    @cached_property
    def entrants(self) -> Sequence[Value]:
        """None, unless it is a tournament."""
        return entrants_in(self.experiment, self.vary)

    @property
    def run_count(self) -> int:
        return self.repeats * math.prod(map(len, self.vary.values()))

    @cached_property
    def conditions(self) -> list[tuple[dict[str, Value], Settings]]:
        """Each combination of levels with its settings. The first factor varies slowest."""
        combinations = (
            dict(zip(self.vary, levels, strict=True))
            for levels in itertools.product(*self.vary.values())
        )
        return [(varied, self._settings_for(varied)) for varied in combinations]

    def _settings_for(self, varied: Mapping[str, Value]) -> Settings:
        declared, values = self.experiment.settings, {**self.base, **varied}
        if owners := owners_in(declared, values, self.vary if self.entrants else {}):
            values |= {**passed_on(declared, varied, owners), **varied}
        if self.entrants:
            values |= for_second_seat(self.experiment, values)
        return declared.parse(values)

    def paths(self, names: Iterable[str] | None = None) -> list[str]:
        """The files that all of its settings name, or those that some use in its runs."""
        declared = self.experiment.settings.declared()
        found: list[Value] = []
        for name in declared if names is None else names:
            if name in declared and declared[name].takes_file:
                levels = [*self.levels(name), *[self.base[name]] * (names is None)]
                found += filter(declared[name].names_file, levels)
        return list(map(str, found))

    def runs(self) -> Iterator[PlannedRun]:
        for condition in range(len(self.conditions)):
            for repeat in range(self.repeats):
                yield self.planned(condition, repeat)

    @cached_property
    def _hashes(self) -> set[str]:
        return {condition_hash(varied) for varied, _ in self.conditions}

    def calls_for(self, file_name: str) -> bool:
        """Whether one of its runs has this name, without going through them all."""
        parts = re.fullmatch(r"(\w+)-([0-9]{4}|[1-9][0-9]{4,})\.h5", file_name)
        return parts is not None and parts[1] in self._hashes and int(parts[2]) < self.repeats

    def runs_by_repeat(self) -> Iterator[PlannedRun]:
        for repeat in range(self.repeats):
            for condition in range(len(self.conditions)):
                yield self.planned(condition, repeat)

    def planned(self, condition: int, repeat: int) -> PlannedRun:
        varied, settings = self.conditions[condition]
        seed, is_alone = self._seed_for(varied, repeat), self.run_count == 1
        parent = self.parent if seed == self.seed else None
        return PlannedRun(settings, varied, repeat, seed, condition, self.log, parent, is_alone)

    def _seed_for(self, varied: Mapping[str, Value], repeat: int) -> int:
        """Nothing else enters a run's seed, so more levels or repeats change no old run."""
        if not varied and repeat == 0:
            return self.seed
        return int(digest_of(self.seed, varied, repeat), 16) >> (256 - SEED_BITS)

    def levels(self, name: str) -> tuple[Value, ...]:
        """A fixed setting has one."""
        return self.vary.get(name, (self.base.get(name),))

    def always_idle(self) -> dict[str, str]:
        """Each setting that affects no run, with the reason."""
        first, *others = (settings.idle() for _, settings in self.conditions)
        return {name: why for name, why in first.items() if all(name in idle for idle in others)}

    def idle(self) -> dict[str, str]:
        """Those of them that were changed or varied."""
        return {
            name: reason
            for name, reason in self.always_idle().items()
            if (name in self.vary or self.base.get(name) != self.declared[name].default)
            and not self._is_passed_on(name)
        }

    def _is_passed_on(self, name: str) -> bool:
        owner = self.declared[name].parameter_of
        return bool(owner) and any(
            settings.file_of(owner) and getattr(settings, f"{owner}_{name}") == level
            for level in self.levels(name)[:1]
            for _, settings in self.conditions
        )

    def differences(self, old: "Study") -> Iterator[str]:
        """Each way in which this study is more than `old` with levels or repeats added."""
        if self.experiment.name != old.experiment.name:
            yield f"its experiment is {old.experiment.name}"
            return
        if self.seed != old.seed:
            yield f"its seed is {old.seed}"
        if self.log != old.log:
            yield "it has other interventions"
        if self.repeats < old.repeats:
            yield f"it has {old.repeats} repeats"
        for name in {**old.declared, **self.declared}:
            value = old.base.get(name)
            if name in old.vary:
                if not set(old.vary[name]) <= set(self.vary.get(name, ())):
                    yield f"it varies {name} over {','.join(map(format_value, old.vary[name]))}"
            elif name in self.vary or self.base.get(name) != value:
                yield f"it has {name}={format_value(value)}"


def parse_levels(declared: type[Settings], name: str, given: Any) -> tuple[Value, ...]:
    if setting := declared.declared().find(name):
        given = with_range(setting, given)
    # Not only sequences: a numpy array is none.
    listed = isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping)
    given = list(itertools.islice(given, MOST_CONDITIONS + 1)) if listed else []
    if not given:
        raise SettingsError({name: "needs a list of levels to vary over"})
    if len(given) > MOST_CONDITIONS:
        raise SettingsError({name: f"has more than {MOST_CONDITIONS:,} levels"})
    levels = tuple(declared.parse_each({name: level})[name] for level in given)
    if len(set(levels)) < len(levels):
        raise SettingsError({name: "lists the same level twice"})
    return levels
