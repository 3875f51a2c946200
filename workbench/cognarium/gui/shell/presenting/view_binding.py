"""Setting the workbench to a `View`, and reading one from it."""

from cognarium.core.model import Focus
from cognarium.core.playback.run_pair import InspectRequest
from cognarium.core.playback.setup_file import WindowLayout
from cognarium.core.playback.view_state import View
from cognarium.gui.shell.columns import Columns
from cognarium.gui.shell.controls.transport import Transport
from cognarium.gui.shell.presenting.projector import Projector
from cognarium.gui.shell.tabs import Tabs
from cognarium.gui.shell.watch.inspector_panel import InspectorPanel
from cognarium.gui.shell.watch.tab import WatchTab


class ViewBinding:
    """Shows what a lesson's step or a set-up asks to have on screen."""

    def __init__(
        self,
        transport: Transport,
        tabs: Tabs,
        watch_tab: WatchTab,
        columns: Columns,
        inspectors: InspectorPanel,
        projector: Projector,
    ) -> None:
        self._transport, self._tabs, self._watch_tab = transport, tabs, watch_tab
        self._columns, self._inspectors, self._projector = columns, inspectors, projector

    def show_outline(self, view: View, pointer: str = "") -> None:
        """All that needs no frame of the run."""
        if view.tab != "figure":  # which its lesson opens
            self._tabs.show_tab(view.tab)
            self._tabs.show_page(view.page)
        self._transport.choose_speed(view.speed)
        self._watch_tab.bar.side_by_side.setChecked(view.side_by_side)
        self._columns.inspect(bool(view.agent) and view.tab == "watch")
        self.show_extras(view, pointer)

    def show_extras(self, view: View, pointer: str = "") -> None:
        """The curve under the canvas, and the main picture and settings on the projector."""
        self._watch_tab.keep_curve(view.curve)
        self._projector.keep_main(view.main)
        self._projector.keep_settings(view.settings, pointer)

    def show_agents(self, view: View) -> None:
        self._inspectors.show_view(view)

    def request_for(self, agent: str) -> InspectRequest:
        side, number = self._inspectors.place_of(agent, "select")
        return InspectRequest(side, Focus(number))

    def show_layout(self, layout: WindowLayout) -> None:
        self._projector.turn(layout.projector)
        self.show_outline(layout.view)
        self._watch_tab.share(layout.canvas_share)
        if layout.shows_settings != self._columns.shows_settings:
            self._columns.toggle_settings()

    def view(self) -> View:
        return (self._inspectors.view() if self._columns.inspects else View()).but(
            tab=self._tabs.current or "watch",
            page=self._tabs.page,
            speed=self._transport.speed_id,
            curve=self._watch_tab.curve,
            settings=self._projector.settings,
        )

    def layout(self) -> WindowLayout:
        canvas, curves = self._watch_tab.sizes()
        return WindowLayout(
            view=self.view(),
            projector=self._projector.is_on,
            canvas_share=canvas / max(canvas + curves, 1),
            shows_settings=self._columns.shows_settings,
        )
