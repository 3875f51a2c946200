"""The form on a projector, and controls that say why they are disabled."""

import pytest
from PySide6.QtGui import QAction, QFont
from PySide6.QtWidgets import QPushButton

from cognarium.core.base.file_consent import FileConsent
from cognarium.core.studies.draft import StudyDraft
from cognarium.core.studies.study import Study
from cognarium.experiments import EXPERIMENTS
from cognarium.gui.widgets.form import Form
from cognarium.gui.widgets.parts import enable, set_bold

# A column of 340 pixels, less its margins and its scroll bar.
ROOM = 310


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_every_live_setting_fits_a_projectors_column_even_once_changed(name, qtbot):
    experiment = EXPERIMENTS[name]
    form = Form(experiment.settings, StudyDraft(Study.design(experiment)), FileConsent())
    qtbot.addWidget(form)
    (font := QFont()).setPointSizeF(20 * 72 / form.logicalDpiY())
    form.setFont(font)
    form.show_draft()
    live = {name: field for name, field in form.fields.items() if field.setting.live}
    for field in live.values():
        set_bold(field._title, True)
    assert [name for name, it in live.items() if it.minimumSizeHint().width() > ROOM] == []


@pytest.mark.parametrize("kind", [QPushButton, QAction])
def test_a_disabled_control_says_why_and_then_has_its_newest_tooltip_back(kind, qapp):
    control = kind("Save")
    control.setToolTip("Old")
    enable(control, "Wait <b>first.")
    assert (control.isEnabled(), control.toolTip()) == (False, "<p>Wait &lt;b&gt;first.</p>")
    enable(control, "Wait more.")
    enable(control, "")
    assert (control.isEnabled(), control.toolTip()) == (True, "Old")
    enable(control, "Wait.")
    control.setToolTip("New")
    enable(control, "")
    assert control.toolTip() == "New"
