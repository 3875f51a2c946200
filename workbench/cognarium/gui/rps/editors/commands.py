"""The commands that the form offers for the agent and for the bot."""

from cognarium.experiments.rps.definitions.python_class import AGENT_TEMPLATE, BOT_TEMPLATE
from cognarium.gui.rps.editors.agent_form import AgentForm
from cognarium.gui.rps.editors.bot_form import BotForm
from cognarium.gui.rps.editors.editor import PlayerEditor
from cognarium.gui.rps.editors.starts import agent_starts, bot_starts
from cognarium.gui.services.code_editor import from_template
from cognarium.gui.services.editing import Editing, Editors


def build_agent(editing: Editing) -> None:
    noun = "rival" if editing.setting == "bot" else "agent"
    editor = PlayerEditor(editing, noun, agent_starts(editing), AgentForm)
    editing.show_beside(editor, f"{noun.title()} builder")


def build_bot(editing: Editing) -> None:
    editing.show_beside(PlayerEditor(editing, "bot", bot_starts(editing), BotForm), "Bot editor")


RPS_EDITORS: Editors = {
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
