"""The commands in the form's menus for Tileworld's files."""

from cognarium.experiments.tileworld.model.edits import KEEP_AS_MAP
from cognarium.experiments.tileworld.own_agent import TEMPLATE
from cognarium.gui.services.code_editor import from_template
from cognarium.gui.services.editing import Editors
from cognarium.gui.tileworld.maps.editor import draw_map, keep_world

TILEWORLD_EDITORS: Editors = {
    "map": {"Draw a map…": draw_map, KEEP_AS_MAP.label: keep_world},
    "own_agent": {"New agent from a template…": from_template("my_tileworld_agent", TEMPLATE)},
}
