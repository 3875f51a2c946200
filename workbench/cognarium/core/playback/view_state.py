"""What the window shows of a run. A lesson's step and a set-up file each hold one."""

from typing import Literal, get_args

import pydantic

from cognarium.core.base.names import PEOPLE_PAGES

Tab = Literal["watch", "study", "results", "people", "figure"]
TABS: tuple[Tab, ...] = get_args(Tab)
Main = Literal["", "canvas", "curves", "inspector", "words"]
MAINS: tuple[Main, ...] = get_args(Main)[1:]
NO_CURVE, ALL_CURVES = -1, 0
MOST_CURVES = 100


class View(pydantic.BaseModel):
    """What is on show. Each thing is given by its id or its name, and is shut if that is empty."""

    model_config = pydantic.ConfigDict(frozen=True)

    tab: Tab = "watch"
    speed: str = ""
    agent: str = ""
    pinned: str = ""
    choices: tuple[str, ...] = ()  # pages and entries of the inspectors
    side_by_side: bool = False
    # The one under the canvas, from 1.
    curve: int = pydantic.Field(default=ALL_CURVES, ge=NO_CURVE, le=MOST_CURVES)
    settings: tuple[str, ...] | None = None  # those that the projector keeps
    main: Main = ""  # what a projector gives its room to. With none, it shows canvas and curves.
    page: str = ""  # of the People tab

    @pydantic.field_validator("page")
    @classmethod
    def _known_page(cls, page: str) -> str:
        return page if page in PEOPLE_PAGES else ""

    def but(self, **changes: object) -> "View":
        return self.model_copy(update=changes)
