"""Rock-paper-scissors as a task whose models can be fitted."""

import dataclasses
import functools
from collections.abc import Mapping
from pathlib import Path
from typing import ClassVar

from cognarium.core.base.file_consent import FileConsent
from cognarium.core.base.values import Value, listed
from cognarium.core.charts import Numbers
from cognarium.core.definitions import Definition
from cognarium.core.fitting.curves import block_rounds_for
from cognarium.core.fitting.design import FreeNumber, ModelEntry
from cognarium.core.fitting.models import ChoiceTask, FittableModel, ReplayRequest, SliderStart
from cognarium.core.people.choices import Choices, Games, RecordedGame
from cognarium.core.people.sources import tidied
from cognarium.core.user_code.consent import SUFFIX
from cognarium.experiments.rps.analysis.fits import HIGHEST_BETA
from cognarium.experiments.rps.data.recorded import RpsData, dropped_notices
from cognarium.experiments.rps.data.replay_inputs import file_named
from cognarium.experiments.rps.definitions.built import AGENT_NUMBERS
from cognarium.experiments.rps.definitions.originals import built_agent
from cognarium.experiments.rps.definitions.reading import read_agent
from cognarium.experiments.rps.definitions.rivals import RIVALS, rival_text
from cognarium.experiments.rps.definitions.sentences import sentences_of
from cognarium.experiments.rps.definitions.writing import toml_of
from cognarium.experiments.rps.people import slider
from cognarium.experiments.rps.people.built_model import BuiltModel, built_entry
from cognarium.experiments.rps.people.opponents import true_bot, warnings_on
from cognarium.experiments.rps.people.python_model import LEAST_CHANCE, PythonModel, python_entry
from cognarium.experiments.rps.players import AGENTS, RECORDED
from cognarium.experiments.rps.settings import MOST_BLOCKS, PLAYER_FILES, RpsSettings

# People's betas lie far below the agents' default of 1.
FIRST_BETA = 0.1
MOST_NAMED = 8


@functools.cache
def shipped_models() -> dict[str, ModelEntry]:
    texts = {name: rival_text(name) for name in RIVALS}
    for name in AGENTS:
        agent = built_agent(name, beta=FIRST_BETA)
        texts[name] = toml_of(dataclasses.replace(agent, fits={"beta": (0.0, HIGHEST_BETA)}))
    return {name: built_entry(name, f"{name}.toml", text) for name, text in texts.items()}


class RpsTask(RpsData, ChoiceTask):
    """Its models are agents, so whatever can be fitted can also be watched."""

    rivals, model_files, can_be_watched = tuple(RIVALS), PLAYER_FILES, True
    method = (
        "Each model followed a person's game of rock-paper-scissors, began it with empty tables, "
        "and learned from the person's recorded moves. It was scored on each round in which the "
        "person moved, before it learned from that round."
    )
    free_play = (
        "against the live bot where the opponent was one of Brockbank and Vul's (2024), and "
        "otherwise against the opponent's recorded moves"
    )
    slider_words: ClassVar = (
        "Each model follows people's recorded games, and scores its chance of winning each round."
    )

    def reviewed(self, choices: Choices) -> Choices:
        return choices.with_notices(warnings_on(choices))

    def shipped(self) -> Mapping[str, ModelEntry]:
        return shipped_models()

    def entry_for(self, definition: Definition, model_id: str) -> ModelEntry:
        if definition.suffix == SUFFIX:
            return python_entry(model_id, definition)
        return built_entry(model_id, definition.file_name, definition.text)

    def build(self, entry: ModelEntry) -> FittableModel:
        return PythonModel(entry) if entry.is_code else BuiltModel(entry)

    def described(self, entry: ModelEntry) -> str:
        if entry.is_code:
            return (
                f"It is the Python class in {entry.file_name} (SHA-256 "
                f"{entry.definition.short_hash}). A chance below {LEAST_CHANCE:g} counts as that."
            )
        sentences = " ".join(sentences_of(read_agent(entry.text, entry.file_name)))
        return f"{'Before it is fitted: ' * bool(entry.free)}{sentences}"

    def summarised(self, entry: ModelEntry) -> str:
        if entry == shipped_models().get(entry.id):
            return RIVALS.get(entry.id) or f"{AGENTS[entry.id].description} Its beta is fitted."
        labels = listed(
            [it.label for it in entry.free[:MOST_NAMED]] + ["more"] * (len(entry.free) > MOST_NAMED)
        )
        advice = "To free a number, press Fit in the agent builder, or give it a range in the file."
        return f"It comes from {entry.file_name}. " + (
            f"A fit searches {labels}."
            if labels
            else f"It has no free number, and is scored as it stands. {advice}"
        )

    def slider_start(self, settings: RpsSettings) -> SliderStart:
        return SliderStart(slider.form_values(settings), settings.bot)

    def typed_range(self, number: FreeNumber) -> tuple[float, float]:
        is_beta = number.label == AGENT_NUMBERS["beta"].label
        return AGENT_NUMBERS["beta"].between if is_beta else super().typed_range(number)

    def numbers_of(self, entry: ModelEntry) -> tuple[FreeNumber, ...]:
        return entry.free if entry.is_code else slider.built_numbers(entry)

    def family(
        self, settings: RpsSettings, consent: FileConsent
    ) -> tuple[str, tuple[ModelEntry, ...]]:
        return "The five learners", slider.learners(settings, consent)

    def slider_blocks(self, games: Games, settings: RpsSettings) -> int:
        longest = max(len(game.moves) for game in games)
        fits = 2 <= longest / settings.block_rounds <= MOST_BLOCKS
        return settings.block_rounds if fits else block_rounds_for(games)

    def slider_remark(self, settings: RpsSettings) -> str:
        return "Look-ahead is on, as in the settings." * settings.lookahead

    def expected_curves(
        self, entry: ModelEntry, games: Games, block_rounds: int, settings: RpsSettings
    ) -> list[Numbers]:
        return slider.expected_win_rates(entry, games, block_rounds, settings.lookahead)

    def usual_data(self, settings: RpsSettings, consent: FileConsent) -> Choices:
        consent.check("data", settings.data)
        games, dropped = file_named(settings.data)
        found = (
            RecordedGame(it.player, it.moves, it.game, it.opponent, it.first_row) for it in games
        )
        source = f"the file {Path(settings.data).name}" if settings.data else "the fetched games"
        return tidied(Choices(tuple(found), source, dropped_notices(dropped)), self)

    def replay_settings(self, request: ReplayRequest) -> dict[str, Value]:
        entry, game = request.entry, request.game
        named = dict(zip((it.name.lower() for it in entry.free), request.values, strict=True))
        agent: dict[str, Value] = {"agent": entry.id, **named}
        if entry.id not in AGENTS or entry != shipped_models()[entry.id]:
            agent = {"agent": request.model_file(), **{f"agent_{n}": it for n, it in named.items()}}
        return agent | {
            "mode": "replay",
            "data": request.data_file,
            "bot": true_bot(game) or RECORDED,
            "player": game.player,
            "player_game": request.place + 1,
            "rounds": len(game.moves),
            "block_rounds": block_rounds_for([game]),
        }


TASK = RpsTask()
