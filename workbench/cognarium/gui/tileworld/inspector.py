"""The inspector of one agent."""

from cognarium.gui.widgets.inspector import Inspector


class TileworldInspector(Inspector):
    pass
