import numpy as np

from cognarium.experiments.tileworld.inspect.scene import systems_in
from cognarium_kernels.tileworld.codes import System


def scores(snapshot):
    return sum(series.y[-1] for series in snapshot.charts[0].series)


STATED = {
    "Go to any moment": {
        "17 minutes": lambda s: (s.snapshot.time - 1) * s.settings.tick_s / 60,
        "The two agents drawn as stars": lambda s: (
            systems_in(s.snapshot.scene).count(System.PATTERN_RECOGNITION) == 2
        ),
    },
    "Ask an agent why": {
        "has recognised a chunk": lambda s: (
            s.inspection.chunk > 0 and s.inspection.pending.system == System.PATTERN_RECOGNITION
        ),
    },
    'Ask "what if?" (revealed)': {
        "They climb more slowly": lambda s: (
            scores(s.snapshot) < 30 / 20 * scores(s.earlier['Ask "what if?"'].snapshot)
        ),
    },
    "One run proves little": {
        "30 games": lambda s: s.step.figure.study.repeats,
        "The two types that form habits score more": lambda s: np.argmin(s.means()) == 0,
    },
}
