"""Fetching and importing games. Every address here is a loopback port of the test's own."""

import gzip
import hashlib
import http.server
import socket
import tempfile
import threading

import pytest

from cognarium.core.base.errors import InputError, SettingsError
from cognarium.experiments.rps.data import fetching
from cognarium.experiments.rps.data.fetching import fetch, fetched_path
from cognarium.experiments.rps.data.recorded import read_file
from tests.core.games import BOT, ROUNDS, games_text, made_up_moves
from tests.experiments.runs import build

RAW_HEADER = "game_id,sona_survey_code,round_index,is_bot,bot_strategy,round_begin_ts,player_move"


def quietly(_share):
    pass


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """The temporary folder, which must end empty. The address starts as a closed port."""
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.create_server(("127.0.0.1", 0)) as closed:
        address = f"http://127.0.0.1:{closed.getsockname()[1]}/games.csv"
    monkeypatch.setattr(fetching, "ADDRESS", address)
    yield
    assert list(folder.iterdir()) == []


@pytest.fixture
def serve(monkeypatch):
    """Serves some bytes, and unless told otherwise pins their checksum."""
    answer = {}

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(answer["status"])
            self.end_headers()
            self.wfile.write(answer["content"])

        def log_message(self, *_):
            pass

    def offer(content, name="games.csv", pinned=True, status=200):
        answer.update(content=content, status=status)
        monkeypatch.setattr(fetching, "ADDRESS", f"http://127.0.0.1:{server.server_port}/{name}")
        if pinned:
            monkeypatch.setattr(fetching, "SHA256", hashlib.sha256(content).hexdigest())

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        yield offer
        server.shutdown()
        thread.join()


def raw_file(folder, *games):
    """Each game is its student, start, rounds and the person's one move."""
    lines = [RAW_HEADER]
    for place, (student, began, rounds, move) in enumerate(games):
        lines += [
            f"secret-{9 - place},{student},{number},{is_bot},{BOT},{began + number},{played}"
            for number in range(1, rounds + 1)
            for is_bot, played in enumerate((move, "rock"))
        ]
    (folder / "raw.csv").write_text("\n".join(lines))
    return folder / "raw.csv"


def test_the_download_gives_the_217_games_and_nothing_else(shared, serve):
    serve((shared / "data/rps_v2_raw.csv.zip").read_bytes(), "rps_v2_data.csv.zip")
    shares = []
    assert fetch(None, shares.append).startswith("Stored 217 games against 7 bots")
    assert list(fetched_path().parent.iterdir()) == [fetched_path()]
    clean = gzip.decompress((shared / "data/rps_v2_games.csv.gz").read_bytes())
    assert gzip.decompress(fetched_path().read_bytes()).splitlines() == clean.splitlines()
    assert (shares == sorted(shares), shares[0], shares[-1]) == (True, 0, 1)


def test_a_wrong_checksum_is_refused(serve):
    serve(games_text().encode(), pinned=False)
    with pytest.raises(InputError, match=r"wrong checksum.*fetch-data --from FILE"):
        fetch(None, quietly)
    assert not fetched_path().exists()


def test_offline_the_message_says_how_to_import_by_hand():
    with pytest.raises(InputError, match="cognarium fetch-data --from FILE") as raised:
        fetch(None, quietly)
    assert fetching.ADDRESS in str(raised.value)


def test_a_servers_refusal_is_named(serve):
    serve(b"", status=404)
    with pytest.raises(InputError, match="the server answered 404"):
        fetch(None, quietly)


@pytest.mark.parametrize("beyond", [0, fetching.DOWNLOAD_SHARE / 2, 0.99])
def test_cancelling_stores_nothing(serve, beyond):
    def cancel(share):
        if share > beyond:
            raise InterruptedError

    serve(games_text().encode())
    with pytest.raises(InterruptedError):
        fetch(None, cancel)
    assert not fetched_path().exists()


def test_an_unset_file_means_the_fetched_games_and_a_failed_fetch_keeps_them(serve):
    with pytest.raises(SettingsError, match=r"^data: .*cognarium fetch-data"):
        build("rps", mode="replay")
    serve(games_text().encode())
    assert fetch(None, quietly).endswith("The published analysis has 217.")
    serve(b"no games here")
    with pytest.raises(InputError, match=r"games\.csv: it has no column named game_id"):
        fetch(None, quietly)
    assert (build("rps", mode="replay", rounds=ROUNDS).recorded == made_up_moves()[:2]).all()


def test_a_data_folder_that_cannot_be_written_is_named(tmp_path):
    fetched_path().parent.write_text("a file is in the way")
    with pytest.raises(InputError, match="cannot store the games"):
        fetch(raw_file(tmp_path, ("code-a", 0, 300, "rock")), quietly)


def test_the_exclusions_whether_the_raw_file_is_imported_or_replayed(tmp_path):
    raw = raw_file(
        tmp_path,
        ("code-a", 5000, 300, "rock"),  # the same student's second finished game
        ("code-b", 2000, 300, "paper"),
        ("code-a", 0, 299, "rock"),  # unfinished, so it does not count as their first
        ("code-a", 1000, 300, "scissors"),
        ("", 3000, 300, "none"),  # two games without a code are not one student's
        ("", 4000, 300, ""),
    )
    fetch(raw, quietly)
    for path in (raw, fetched_path()):
        kept = [(game.number, game.moves[0, 0]) for game in read_file(path).games]
        assert kept == [(1, 1), (2, 2), (3, -1), (4, -2)]
    stored = gzip.decompress(fetched_path().read_bytes()).decode()
    assert stored.splitlines()[1] == f"1,1,1,0,{BOT},paper,win"


@pytest.mark.parametrize(
    ("cells", "slipped", "cause"),
    [
        ("code-a,2,0,", "code-a,code-a,0,", "row 4: round_index is not valid"),
        (f"2,0,{BOT}", "2,0,code-a", "row 4: bot_strategy is not valid"),
        (",7002,", ",code-a,", "row 4: round_begin_ts is not a number"),
    ],
)
def test_a_fault_in_a_raw_file_quotes_no_cell(tmp_path, cells, slipped, cause):
    raw = raw_file(tmp_path, ("code-a", 7000, 300, "rock"))
    raw.write_text(raw.read_text().replace(cells, slipped, 1))
    with pytest.raises(SettingsError) as raised:
        build("rps", mode="replay", data=raw)
    assert str(raised.value) == f"data: raw.csv: {cause}"
