"""The commands that the form offers for the agent and for the bot."""

from cognarium.experiments.rps.definitions.python_class import AGENT_TEMPLATE, BOT_TEMPLATE
from cognarium.gui.rps.editors.agent_form import AgentForm
from cognarium.gui.rps.editors.bot_form import BotForm
from cognarium.gui.rps.editors.editor import PlayerEditor
from cognarium.gui.rps.editors.starts import (
    agent_starts,
    bot_starts,
)
from cognarium.gui.services.code_editor import from_template
from cognarium.gui.services.editing import Editing


def open_editor(editor: PlayerEditor, editing: Editing, title: str) -> None:
    """A seat has one editor at a time, since two would keep taking it from each other."""
    window, name = editing.parent.window(), f"editor of {editing.setting}"
    for earlier in window.findChildren(PlayerEditor, name):
        earlier.close()
    editor.setObjectName(name)
    editor.setWindowTitle(title)
    editor.place_beside(window)
    editor.show()
    editor.activateWindow()


def build_agent(editing: Editing) -> None:
    is_rival = editing.setting == "bot"
    editor = PlayerEditor(
        editing, "rival" if is_rival else "agent", agent_starts(editing), AgentForm
    )
    open_editor(editor, editing, "Agent builder" + ": the bot's seat" * is_rival)


def build_bot(editing: Editing) -> None:
    open_editor(PlayerEditor(editing, "bot", bot_starts(editing), BotForm), editing, "Bot editor")


RPS_EDITORS = {
    "agent": {
        "Build an agent…": build_agent,
        "New agent from a template…": from_template("my_agent", AGENT_TEMPLATE),
    },
    "bot": {
        "Build a bot…": build_bot,
        "Build an agent for this seat…": build_agent,
        "New bot from a template…": from_template("my_bot", BOT_TEMPLATE),
    },
}
