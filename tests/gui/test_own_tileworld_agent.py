"""A Python agent in Tileworld's window: from the template to its inspector, and back in time."""

from pathlib import Path

from cognarium.experiments.tileworld.inspect.scene import systems_in
from cognarium.gui.tileworld.words import agent_words
from cognarium_kernels.tileworld.codes import System

OWN = 4
ALWAYS_EAST = 'class East:\n    def act(self, view):\n        return "east"\n'


def test_the_template_plays_is_inspected_and_is_reloaded_when_saved(user):
    user.choose("tileworld", "demo")
    user.set(agents=OWN)
    user.choose_own("own_agent", "New agent from a template…")
    user.wait(lambda: user.snapshot and user.snapshot.settings.own_agent and user.time > 1)
    user.click(user.transport.run)
    inspector = user.inspect(OWN)
    scene = user.seek(3001).scene
    assert systems_in(scene).index(System.OWN_AGENT) == OWN
    assert scene.agents["holes_filled"][OWN] > 0
    assert agent_words(scene, OWN).startswith("Agent 5, the Python agent, has scored")

    page = inspector.own_page
    shown = page.view_lines(), page.learning_words(), inspector.sentence.text()
    assert (page.isVisible(), inspector.tabs.isVisible()) == (True, False)
    assert len(shown[0]) == scene.agents["view_length"][OWN] > 0
    assert shown[1][0].startswith("learn(reward=")
    assert shown[2].startswith("The code in my_tileworld_agent.py chose to")
    user.seek(15)
    user.seek(3001)
    assert (page.view_lines(), page.learning_words(), inspector.sentence.text()) == shown
    assert user.inspect(0).tabs.isVisible()

    before = user.watched.player
    Path(user.settings.own_agent).write_text(ALWAYS_EAST)
    user.wait(lambda: user.watched.player not in (None, before) and user.snapshot)
    user.seek(25)
    inspector = user.inspect(OWN)
    assert page.learning_words()[1] == 'Its last move was "east". The class has no learn.'
    assert not user.message
