"""Students at a real room, by touch and by keyboard."""

import csv

import pytest
from playwright.sync_api import expect

from cognarium.core.games.debrief import debrief_of
from cognarium.core.games.merging import merge_class
from cognarium.core.lessons.directions import Directions
from cognarium.core.lessons.reading import parse_lesson
from cognarium.core.rooms.control import GameChoice, Phase
from cognarium.core.rooms.files import save_answers
from cognarium.core.rooms.prompts import Asking, asking_at
from cognarium.core.studies.study_file import read_presets
from cognarium.experiments import EXPERIMENTS, GAMES
from tests.core.players import SHORT, play
from tests.core.rooms.phones import hosting, wait_for

KEYS = {
    **{"left": "ArrowLeft", "right": "j", "rock": "r", "paper": "2", "scissors": "ArrowRight"},
    **{"north": "ArrowUp", "east": "D", "south": "s", "west": "ArrowLeft"},
}
LESSON = """# A lesson
## A bet
> choice: Guess <b>1</b> often
> right choice: Guess 1 every time

Which pays **more**? <script>alert(1)</script> [here](http://example.com)

> reveal

Always guessing.

**Question 1.** Why?

## Later
**Question 2.** How sure are you?
"""


def buttons_of(model):
    return [next(iter(each.action.values().values())) for each in model.log]


def tap(page, button):
    page.locator(f"[data-move={button}]").tap()


def make_moves(page, buttons, by):
    for button in buttons:
        clock = page.locator(".clock").inner_text()
        by(page, button)
        expect(page.locator("main")).not_to_contain_text(clock)


@pytest.mark.parametrize("name", GAMES)
def test_a_game_by_touch_then_a_reload_then_keys_is_the_game_of_the_window(
    name, room, open_phone, look
):
    options = GAMES[name].first_options | SHORT[name] | {"fixed_seed": 3}
    scripted = play(name, 3, **options)
    page, buttons = open_phone(room.link), buttons_of(scripted)
    expect(page.get_by_text("You have joined")).to_be_visible()
    look(page, "joined")
    code_name = page.locator(".code-name").inner_text()
    room.tell(GameChoice(name, options))
    expect(page.get_by_text("Wait for your lecturer")).to_be_visible()
    look(page, f"{name}-rules")
    room.tell(Phase.PLAYING)
    make_moves(page, buttons[:9], tap)
    look(page, f"{name}-play")

    clock = page.locator(".clock").inner_text()
    page.reload()
    expect(page.locator(".clock")).to_have_text(clock)
    room.tell(Phase.PAUSED)
    expect(page.locator("[data-move]").first).to_be_disabled()
    look(page, f"{name}-paused")
    page.keyboard.press(KEYS[buttons[0]])
    room.tell(Phase.PLAYING)
    expect(page.locator("[data-move]").first).to_be_enabled()
    make_moves(page, buttons[9:], lambda page, button: page.keyboard.press(KEYS[button]))
    expect(page.get_by_text("when your lecturer reveals")).to_be_visible()
    look(page, "over")

    room.tell(Phase.REVEALED)
    expect(page.get_by_text(debrief_of(GAMES[name], [scripted], True).headline)).to_be_visible()
    expect(page.get_by_text("The class (1 player)")).to_be_visible()
    look(page, f"{name}-debrief")
    wait_for(lambda: room.status.game.is_saved)
    merged = merge_class([room.folder], GAMES)
    ((member,),) = (group.members for group in merged.groups)
    assert (member.code_name, merged.notices) == (code_name, [])
    assert (buttons_of(member.model), member.model.results()) == (buttons, scripted.results())


@pytest.mark.parametrize("name", GAMES)
def test_a_game_fits_a_small_phone_one_on_its_side_and_a_dark_laptop(name, room, open_phone, look):
    room.start(name)
    laptop = {"is_mobile": False, "has_touch": False, "color_scheme": "dark"}
    for width, height, more in ((320, 568, {}), (667, 375, {}), (1366, 650, laptop)):
        page = open_phone(room.link, viewport={"width": width, "height": height}, **more)
        page.get_by_role("button", name="Play").click()
        first = GAMES[name].buttons[0].name
        make_moves(page, [first] * 2, lambda page, it: page.locator(f"[data-move={it}]").click())
        look(page, f"{name}-{width}")
        assert (
            min(each.bounding_box()["height"] for each in page.locator("[data-move]").all()) >= 44
        )


def test_a_lost_reply_lost_wifi_and_a_restarted_room_lose_and_double_no_move(
    tmp_path, open_phone, look
):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    with hosting(tmp_path / "room") as room:
        room.start("rps-game", rounds=12)
        page = open_phone(room.link)
        page.get_by_role("button", name="Play").tap()
        page.route("**/phone/move", lose_the_reply, times=1)
        make_moves(page, ["rock"], tap)
        page.context.set_offline(True)
        tap(page, "paper")
        expect(page.get_by_text("does not answer")).to_be_visible()
        look(page, "offline")
        tap(page, "rock")  # made blind, and so not taken
        page.context.set_offline(False)
        expect(page.locator(".clock")).to_have_text("Round 2 of 12")
        page.keyboard.down("s")
        page.keyboard.down("s")  # held
        page.keyboard.up("s")
        expect(page.locator(".clock")).to_have_text("Round 3 of 12")
    tap(page, "paper")
    expect(page.get_by_text("does not answer")).to_be_visible()
    with hosting(tmp_path / "room", room.port) as room:
        expect(page.locator(".clock")).to_have_text("Round 4 of 12")
        expect(page.get_by_text("does not answer")).to_be_hidden()
        (model,) = room.server.room.state.game.models.values()
    assert buttons_of(model) == ["rock", "paper", "scissors", "paper"]


def test_a_typed_code_a_poll_and_two_answers_reach_one_row(room, open_phone, look, tmp_path):
    lesson = parse_lesson(LESSON, Directions(EXPERIMENTS, read_presets(EXPERIMENTS), GAMES))
    page = open_phone(room.link.removesuffix(room.code))
    page.get_by_role("textbox").fill("WRONG")
    page.keyboard.press("Enter")
    expect(page.get_by_text("not this room's code")).to_be_visible()
    look(page, "code")
    page.get_by_role("textbox").fill(f" {room.code[:3].lower()} {room.code[3:]}")
    page.get_by_role("button", name="Join").tap()
    page.get_by_text("Add a name").tap()
    page.get_by_role("textbox").fill("<i>007")
    expect(page.get_by_text("Your name is saved")).to_be_visible()
    look(page, "name")

    room.tell(asking_at(lesson, 0))
    page.get_by_text("Guess <b>1</b> often").tap()
    expect(page.get_by_text("Your vote is in")).to_be_visible()
    look(page, "poll")
    assert page.locator("main script, main a, main b").count() == 0
    wait_for(lambda: list(room.status.tallies.values()) == [(1, 0)])
    room.tell(asking_at(lesson, 1))
    expect(page.get_by_text("✓ Guess 1 every time")).to_be_visible()
    expect(page.get_by_role("radio").first).to_be_checked()
    look(page, "poll-revealed")

    first = page.get_by_label("Your answer to Question 1")
    first.press_sequentially("=1+1, ")
    room.tell(asking_at(lesson, 2))
    expect(page.get_by_text("How sure are you?")).to_be_visible()
    page.keyboard.type("ça va")  # the box has kept the focus
    page.reload()  # before it is sent
    expect(first).to_have_value("=1+1, ça va")
    page.get_by_label("Your answer to Question 2").fill("Very")
    expect(page.get_by_text("Your answer is saved")).to_have_count(2)
    room.tell(GameChoice("rps-game", {}))
    expect(page.get_by_text("Wait for your lecturer")).to_be_visible()
    page.get_by_role("button", name="Questions").tap()
    look(page, "questions")
    room.tell(Asking((), (), {}))  # a step with nothing to ask does not turn the page
    expect(page.get_by_text("Other questions")).to_be_hidden()
    expect(first).to_be_visible()

    save_answers(room.folder, sheet := tmp_path / "answers.csv")
    assert list(csv.reader(sheet.read_text("utf-8-sig").splitlines())) == [
        [
            "code_name",
            "typed_name",
            "Poll: A bet",
            "Question 1. Why?",
            "Question 2. How sure are you?",
        ],
        [
            page.locator(".code-name").inner_text(),
            "<i>007",
            "Guess <b>1</b> often",
            "'=1+1, ça va",
            "Very",
        ],
    ]
