"""Whether a game's settings fit a map."""

from cognarium.core.base.values import count_of
from cognarium.experiments.tileworld.maps.tile_map import TileMap
from cognarium.experiments.tileworld.settings import TileworldSettings


def misfits(drawn: TileMap, settings: TileworldSettings) -> dict[str, str]:
    """Each setting that does not, with the reason."""
    problems, agents = {}, len(settings.agent_types)
    if agents > drawn.room:
        room = count_of(drawn.room, "free square")
        problems["agents"] = f"{agents} agents do not fit on the {room} of “{drawn.name}”"
    if drawn.side < 2 * settings.sight_radius + 1:
        problems["sight_radius"] = (
            f"must be at most {(drawn.side - 1) // 2}, since “{drawn.name}” is only "
            f"{drawn.side} squares wide"
        )
    return problems
