"""The window for someone with no mouse, or with a screen reader."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QTabBar, QTabWidget, QWidget

from cognarium.experiments import EXPERIMENTS, GAMES
from tests.gui.test_studies import design, run
from tests.gui.user import Key

CONTROL = Qt.KeyboardModifier.ControlModifier


def nameless(window):
    """The controls on show that Tab reaches and a screen reader could not name."""
    buddies = [label.buddy() for label in window.findChildren(QLabel) if label.text()]
    return {
        f"{type(widget).__name__} in {type(widget.parentWidget()).__name__}"
        for widget in window.findChildren(QWidget)
        if widget.isVisible()
        and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not (widget.focusProxy() or widget.accessibleName() or widget in buddies)
        and not (isinstance(widget, QAbstractButton) and widget.text())
        and not isinstance(widget, QTabBar)  # its tabs have texts
    }


def tab_round(user):
    """What Tab reaches, in order. It must come back to where it began."""
    window, reached = user.window, []
    user.transport.run_button.setFocus()
    while (focus := window.focusWidget()) not in reached:
        reached.append(focus)
        user.press(focus, Key.Key_Tab)
    assert focus is reached[0]
    return reached


def nameless_on_every_tab(window, within):
    found = nameless(window)
    for tabs in filter(QWidget.isVisible, within.findChildren(QTabWidget)):
        for index in range(tabs.count()):
            tabs.setCurrentIndex(index)
            found |= nameless_on_every_tab(window, tabs.currentWidget())
    return found


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_tab_goes_round_an_experiment_and_every_control_has_a_name(name, user):
    window = user.window
    user.choose(name)
    user.wait(lambda: user.time is not None and user.request.experiment.name == name)
    for fold in user.form.folds:
        fold.heading.click()
    user.inspect()
    tab_round(user)
    assert not nameless_on_every_tab(window, user.columns.right)
    user.tabs.setCurrentIndex(user.tabs.count() - 1)
    tab_round(user)
    user.choose(name, "paper")
    assert not nameless_on_every_tab(window, window)


def test_every_control_of_the_games_and_the_manual_has_a_name(user):
    window = user.window
    for name in GAMES:
        user.games.offer(name)
        user.click(user.games.page.intro.show_options)
        assert not nameless(window)
    user.show_manual()
    assert not nameless(window)


def test_the_manual_is_searched_and_closed_by_keys(user, qtbot):
    user.show_manual()
    manual = user.manual
    user.wait(manual.isActiveWindow)
    manual.page.setFocus()
    qtbot.keyClick(manual.page, Key.Key_F, CONTROL)
    for words, is_there in (("no such words", False), ("Cognarium", True)):
        user.type(manual.focusWidget(), words)
        user.press(manual.search, Key.Key_Return)
        assert manual.not_found.isHidden() == is_there
    user.press(manual.search, Key.Key_Escape)
    assert manual.isHidden()


def test_keys_lead_from_a_point_of_a_chart_to_its_run(user):
    design(user, repeats=2)
    run(user)
    window, results = user.window, user.results.study
    chart, reached = results.figures.views[0].charts.views[0], tab_round(user)
    assert reached.index(chart) < reached.index(user.library.list)
    assert not nameless(window)
    user.press(chart, Key.Key_Return)
    user.press(QApplication.activePopupWidget(), Key.Key_Return)
    user.wait(results.runs.isVisible)
    user.press(results.runs.table, Key.Key_Down)
    user.press(results.runs.table, Key.Key_Return)
    user.wait(lambda: user.request.stored)


def test_the_keys_of_the_run_do_nothing_while_a_game_has_the_window(user, qtbot):
    window = user.window
    user.wait(lambda: user.time is not None)
    window.activateWindow()
    user.wait(window.isActiveWindow)

    def state():
        time, speed = user.settle().time, user.transport.speed.value()
        return time, speed, user.tabs.currentIndex(), user.columns.inspects

    before = state()
    user.games.offer("rps-game")
    for key in (Key.Key_R, Key.Key_T, Key.Key_Up, Key.Key_2, Key.Key_I):
        qtbot.keyClick(window, key, CONTROL)
    user.press(window, Key.Key_F9)
    assert not user.watched.playing
    assert not user.capture.video
    assert state() == before

    user.click(user.games.page.back)
    qtbot.keyClick(window, Key.Key_T, CONTROL)
    user.wait(lambda: user.time > before[0])


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_tab_goes_from_the_preset_through_the_form_in_its_order(name, user):
    user.choose(name)
    user.settle()
    reached = tab_round(user)
    fields = [field for field in user.form.fields.values() if field.isVisible()]
    controls = [each for field in fields for each in (field.own, field.control) if each]
    places = [reached.index(each.focusProxy() or each) for each in controls]
    assert places[0] == reached.index(user.settings_panel.preset) + 1
    assert places == sorted(places)
    assert places[-1] < reached.index(user.tabs.tabBar())
    controls[-1].setFocus()
    for before in reversed(reached[places[0] - 1 : places[-1]]):
        user.press(user.window.focusWidget(), Key.Key_Backtab)
        assert user.window.focusWidget() is before


def test_enter_applies_what_was_typed_and_gives_the_keys_back_to_the_run(user):
    user.choose("rps")
    user.click(user.transport.step)
    user.settle()
    beta, window = user.field("beta"), user.window
    for box, typed, lands_on in (
        (beta.control, "x", beta.control),
        (beta.control, 2, user.transport.run),
        (user.transport.seed_box, 5, user.transport.run),
    ):
        box.setFocus()
        user.type(box, typed)
        user.press(box, Key.Key_Return)
        assert window.focusWidget() is lands_on
    assert [each.what for each in user.settle().log] == ["Beta set to 2"]

    beta.control.setFocus()
    user.press(beta.control, Key.Key_Tab)
    assert window.focusWidget() is user.field("games").control
    user.press(window.focusWidget(), Key.Key_Backtab)
    assert window.focusWidget() is beta.undo
