"""The inspector of one agent."""

from cognarium.gui.widgets.inspector import Inspector


class RpsInspector(Inspector):
    pass
