"""The commands in the form's menus for Tileworld's files."""

from cognarium.experiments.tileworld.own_agent import TEMPLATE
from cognarium.gui.services.code_editor import from_template

TILEWORLD_EDITORS = {
    "own_agent": {"New agent from a template…": from_template("my_tileworld_agent", TEMPLATE)},
}
