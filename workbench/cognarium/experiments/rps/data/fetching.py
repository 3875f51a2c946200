"""Fetching Brockbank and Vul's public games (CC0) into the user's data folder."""

import gzip
import os
import tempfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

from cognarium.core.base.errors import InputError, is_disk_fault, refusing_if_unable_to
from cognarium.core.base.file_consent import data_folder
from cognarium.core.base.files import making, write_whole
from cognarium.core.base.values import count_of
from cognarium.experiments.rps.data.columns import MOVES, OUTCOMES
from cognarium.experiments.rps.data.dropped import with_comment
from cognarium.experiments.rps.data.recorded import GameFile, NumberedGame, read_file
from cognarium_kernels.rps.state import OUTCOME_OF

ADDRESS = (
    "https://raw.githubusercontent.com/erik-brockbank/rps/"
    "b8b30a8ffbff2c860daff03d649bb1b1c7563211/analysis/rps_v2_data.csv.zip"
)
SHA256 = "a4c8f425df7a114d3db2c9c58a146640841607be2581c880ae0d3eab8a5287ae"
PUBLIC_BYTES, PUBLIC_ROWS, PUBLIC_GAMES = 2_940_406, 139_352, 217
TIMEOUT_S = 20
DOWNLOAD_SHARE = 0.4  # of the progress bar; reading takes the rest
HEADER = "game_id,round_index,player_id,is_bot,bot_strategy,player_move,player_outcome"

Progress = Callable[[float], None]


def fetched_path() -> Path:
    return data_folder() / "rps_games.csv.gz"


class Meter:
    """Passes a download's progress on, as the progress bar that pooch expects."""

    def __init__(self, on_progress: Progress) -> None:
        self.on_progress, self.received, self.cancelled = on_progress, 0, False

    def update(self, count: int) -> None:
        self.received += count
        self.cancelled = True  # unless the call returns
        self.on_progress(DOWNLOAD_SHARE * min(self.received / PUBLIC_BYTES, 1))
        self.cancelled = False

    def reset(self) -> None:
        """Called at the end, when there is nothing to undo."""

    close = reset


def cause_of(error: Exception) -> str:
    """pooch raises ValueError for a checksum, and passes on the OSErrors of requests."""
    if not isinstance(error, OSError):
        return "the file has the wrong checksum, and was discarded"
    status = getattr(getattr(error, "response", None), "status_code", None)
    return f"the server answered {status}" if status else error.strerror or "no connection"


def download(folder: Path, on_progress: Progress) -> Path:
    import pooch

    pooch.get_logger().setLevel("WARNING")
    meter = Meter(on_progress)
    downloader = pooch.HTTPDownloader(meter, chunk_size=2**16, timeout=TIMEOUT_S)
    try:
        name = ADDRESS.rpartition("/")[2]
        return Path(pooch.retrieve(ADDRESS, f"sha256:{SHA256}", name, folder, None, downloader))
    except (OSError, ValueError) as error:
        if meter.cancelled:
            raise
        if isinstance(error, OSError) and is_disk_fault(error):
            raise OSError(error.errno, error.strerror, str(folder)) from error
        raise InputError(
            f"cannot download the games ({cause_of(error)}). Get {ADDRESS} some other way, and "
            "import it with: cognarium fetch-data --from FILE"
        ) from error


def lines_of(games: list[NumberedGame]) -> Iterator[str]:
    """The seven harmless columns. Game g has person 2g - 1 and bot 2g."""
    moves, outcomes = ({code: word for word, code in each.items()} for each in (MOVES, OUTCOMES))
    yield HEADER
    for number, game in enumerate(games, start=1):
        for index, pair in enumerate(game.moves.tolist(), start=1):
            both = OUTCOME_OF.item(*pair), OUTCOME_OF.item(*pair[::-1])
            for is_bot, (move, outcome) in enumerate(zip(pair, both, strict=True)):
                player = f"{2 * number - 1 + is_bot},{is_bot},{game.bot}"
                turn = f"{moves.get(move, 'NA')},{outcomes.get(outcome, 'NA')}"
                yield f"{number},{index},{player},{turn}"


def import_games(source: Path, on_progress: Progress, start: float) -> GameFile:
    def on_rows(count: int) -> None:
        on_progress(start + (0.95 - start) * min(count / PUBLIC_ROWS, 1))

    try:
        read = read_file(source, on_rows)
        for game in read.games:
            game.check_against_a_bot()
        return read
    except InputError as error:
        raise InputError(f"{source.name}: {error}") from error


def check_replaceable(path: Path) -> None:
    """The data folder may be one of the user's own. `store` writes no date, and its own heading."""
    if not os.path.isfile(path):  # noqa: PTH113  # never raises
        return
    try:
        with gzip.open(path) as file:
            is_ours = file.readline(len(HEADER) + 1) == f"{HEADER}\n".encode() and not file.mtime
    except (OSError, EOFError, zlib.error):
        is_ours = False
    if not is_ours:
        raise InputError(f"{path} is damaged, or was not written by Cognarium. Move it away first.")


def store(read: GameFile) -> None:
    text = "".join(f"{line}\n" for line in lines_of(read.games))
    packed = gzip.compress(text.encode(), compresslevel=6, mtime=0)
    with refusing_if_unable_to("store the games"), making(fetched_path().parent):
        write_whole(fetched_path(), with_comment(packed, read.exclusions))


def fetch(source: Path | None, on_progress: Progress) -> str:
    """Download the public games, or import `source`, and say what was stored.

    `on_progress` gets the share that is done, and may raise to cancel. A failure leaves any
    games that were fetched before, and no copy of the download is ever kept.
    """
    check_replaceable(fetched_path())
    on_progress(0.0)
    if source is None:
        with tempfile.TemporaryDirectory(prefix="cognarium-") as folder:
            read = import_games(download(Path(folder), on_progress), on_progress, DOWNLOAD_SHARE)
    else:
        read = import_games(source, on_progress, 0.0)
    on_progress(1.0)
    store(read)
    games, dropped = read.games, f" {read.exclusions.words()}" if read.exclusions else ""
    bots = count_of(len({game.bot for game in games}), "bot")
    note = "" if len(games) == PUBLIC_GAMES else f" The published analysis has {PUBLIC_GAMES}."
    return (
        f"Stored {count_of(len(games), 'game')} against {bots} in {fetched_path()}.{dropped}{note}"
    )
