"""The arrays that a run keeps of a seat."""

from cognarium.core.model import Arrays, named_arrays
from cognarium_kernels.rps.state import BUILT_IN_TABLES, Seat

BY_TABLE = ("rows", "origins", "tables_before", "parts", "columns")
# A built-in agent's tables all have the game's points and one forgetting, and it never lapses.
ONLY_FROM_FILE = ("lapse", "table_credits", "table_forgetting")


def seat_arrays(prefix: str, seat: Seat, is_from_file: bool) -> Arrays:
    """Views of as much as the agent uses. A built-in agent's keep the shapes of release 1."""
    tables = seat.agent.tables
    arrays = {f"{prefix}/tables": tables} if len(tables) else {}
    records = named_arrays(f"{prefix}/game", seat.game)
    for name, array in (records | named_arrays(f"{prefix}/workings", seat.latest)).items():
        field = name.rpartition("/")[2]
        if field in BY_TABLE:
            array = array[:, : max(len(tables), BUILT_IN_TABLES)]
        if field == "tables_before":
            array = array[:, :, : tables.shape[1]]
        if is_from_file or field not in ONLY_FROM_FILE:
            arrays[name] = array
    return arrays
