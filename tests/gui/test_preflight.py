"""Where Qt would abort, the command says why no window can open."""

import sys

import pytest

from tests.core.commands import in_new_process

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only X11 can be absent")


@pytest.mark.parametrize(
    ("display", "reason"), [("", "there is no display"), ("nonsense", "nonsense does not answer")]
)
def test_a_missing_display_is_named(display, reason):
    outcome = in_new_process("", DISPLAY=display, WAYLAND_DISPLAY="", QT_QPA_PLATFORM="")
    assert outcome.status == 1
    assert reason in outcome.err
