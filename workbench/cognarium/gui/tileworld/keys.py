"""The keys that the grid and the tree share."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from cognarium.gui.widgets.game_view import COMMANDS

Key = Qt.Key
# Down and right.
ARROWS: dict[int, tuple[int, int]] = {
    Key.Key_Up: (-1, 0),
    Key.Key_Down: (1, 0),
    Key.Key_Left: (0, -1),
    Key.Key_Right: (0, 1),
}
ENTER = (Key.Key_Return, Key.Key_Enter, Key.Key_Space)
ZOOM = 1.6
ZOOMS: dict[int, float] = {Key.Key_Plus: ZOOM, Key.Key_Equal: ZOOM, Key.Key_Minus: 1 / ZOOM}


def is_plain(event: QKeyEvent) -> bool:
    """Shift is allowed, since some keyboards need it for digits and signs."""
    return not event.modifiers() & COMMANDS
