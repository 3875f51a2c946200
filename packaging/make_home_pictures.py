"""Remake the first screen's pictures: each demo's real canvas, mid-run, in both themes.

QT_QPA_PLATFORM=offscreen .launcher/env/bin/python packaging/make_home_pictures.py
"""

from PIL import Image, ImageChops, ImageQt
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from cognarium.core.studies.study import Study
from cognarium.core.studies.study_file import read_presets
from cognarium.experiments import EXPERIMENTS
from cognarium.gui.app import VIEWS
from cognarium.gui.shell.home.offers import offers_of
from cognarium.gui.shell.home.picture import picture_path
from cognarium.gui.shell.presenting.capture import picture_of
from cognarium.gui.widgets.theme import apply_theme

# A little larger than a card shows it at 1280 × 720, and sharp at 200%.
WIDTH, HEIGHT, SCALE = 420, 420, 2
# The time to show. For any other experiment it is the middle of the run.
MOMENTS = {"tileworld": 12_000, "animats": 2916 * 30 + 40, "rps": 120}
SETTLING_MS = 1500


def still_of(study: Study) -> Image.Image:
    name = study.experiment.name
    model = study.experiment.build(study.base_settings, study.seed, log=study.log)
    model.advance(MOMENTS.get(name, model.end // 2))
    canvas = VIEWS[name].canvas()
    canvas.can_edit = False  # a picture needs no tools
    canvas.resize(WIDTH, HEIGHT)
    canvas.show()
    canvas.show_snapshot(model.snapshot())
    QApplication.processEvents()
    if focused := canvas.focusWidget():
        focused.clearFocus()  # or its ring would be in the picture
    QTimer.singleShot(SETTLING_MS, (loop := QEventLoop()).quit)
    loop.exec()
    picture = picture_of(canvas, SCALE)
    canvas.close()
    return trimmed(ImageQt.fromqimage(picture).convert("RGB"))


def trimmed(still: Image.Image) -> Image.Image:
    """A card has margins of its own."""
    paper = Image.new("RGB", still.size, still.getpixel((0, 0)))
    return still.crop(ImageChops.difference(still, paper).getbbox())


def main() -> None:
    application = QApplication([])
    application.setStyle("Fusion")
    presets = read_presets(EXPERIMENTS)
    for is_dark in (False, True):
        apply_theme("dark" if is_dark else "light")
        for name, experiment in EXPERIMENTS.items():
            still = still_of(offers_of(experiment, presets, {}).to_watch)
            small = still.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=2)
            small.save(picture_path(name, is_dark), optimize=True)


if __name__ == "__main__":
    main()
