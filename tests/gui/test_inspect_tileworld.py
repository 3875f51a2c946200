"""The Tileworld inspector, against what the kernels recorded."""

from cognarium.gui.tileworld.words import ACTIONS
from cognarium_kernels.tileworld.codes import System


def test_the_inspector_says_what_was_drawn(user):
    user.choose("tileworld")
    inspector = user.inspect(0)
    user.seek(9000)
    user.window.inspectors.selected.events.actions()[2].trigger()
    pending = user.settle().scene.pending[0]
    assert pending["system"] == System.PATTERN_RECOGNITION
    drawn = f"{ACTIONS[pending['action']]} ({pending['shares'][pending['action']]:.0%})"
    assert inspector.sentence.text().endswith(f"and drew {drawn}: acts in 0.2 s.")
