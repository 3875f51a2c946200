"""A built agent or bot as TOML that is tidy enough to edit by hand."""

import tomli_w

from cognarium.experiments.rps.definitions.built import (
    BuiltAgent,
    BuiltBot,
    BuiltPlayer,
    BuiltTable,
)
from cognarium.experiments.rps.definitions.cues import columns_for, situation_keys
from cognarium.experiments.rps.definitions.reading import ALWAYS, RANDOM


def text_line(key: str, text: str) -> str:
    return tomli_w.dumps({key: text}).rstrip("\n")


def cues_line(key: str, cues: tuple[str, ...]) -> str:
    return f"{key} = [" + ", ".join(f'"{cue}"' for cue in cues) + "]"


def numeral(number: float) -> str:
    return repr(float(number)).removesuffix(".0")


def number_lines(part: BuiltAgent | BuiltTable) -> list[str]:
    """tomli-w would spread a number and its range over several lines."""
    lines = []
    for key, value in part.numbers.items():
        written = numeral(value)
        if key in part.fits:
            written = f"{{ value = {written}, fit = [{', '.join(map(numeral, part.fits[key]))}] }}"
        lines.append(f"{key} = {written}")
    return lines


def agent_lines(agent: BuiltAgent) -> list[str]:
    lines = number_lines(agent)
    for table in agent.tables:
        lines += ["", "[[table]]"]
        if table.kind != BuiltTable.kind:
            lines.append(text_line("kind", table.kind))
        lines += [cues_line("context", table.context), text_line("origin", table.origin)]
        lines += number_lines(table)
    return lines


def bot_lines(bot: BuiltBot) -> list[str]:
    lines = [cues_line("looks_at", bot.looks_at), text_line("origin", bot.origin), "", "[rule]"]
    for levels, answer in zip(situation_keys(bot.looks_at), bot.answers, strict=True):
        word = RANDOM if answer is None else columns_for(bot.origin)[answer]
        lines.append(f'{".".join(levels) or ALWAYS} = "{word}"')
    return lines


def toml_of(player: BuiltPlayer) -> str:
    lines = bot_lines(player) if isinstance(player, BuiltBot) else agent_lines(player)
    return "\n".join([text_line("name", player.name), *lines, ""])
