"""Pictures whose text stays large enough on a projector."""

from cognarium.gui.widgets.canvas import Drawing, least_text


class LegibleDrawing(Drawing):
    """On a projector it stops shrinking once its `body` text is as small as text may be there.

    It may then have less room than its page, and must leave something out.
    """

    body: int
    least_width: int  # below which even a projector's text shrinks, so that lines stay whole

    @property
    def is_projected(self) -> bool:
        return least_text(self) > 0

    @property
    def least_scale(self) -> float:
        return min(least_text(self) / self.body, self.width() / self.least_width)

    @property
    def scale(self) -> float:
        return max(super().scale, self.least_scale)

    def sized(self, size: int) -> int:
        """The size for minor text, which on a projector is no smaller than the rest."""
        return max(size, self.body) if self.is_projected else size
