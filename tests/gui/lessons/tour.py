import numpy as np


def scores(snapshot):
    return sum(series.y[-1] for series in snapshot.charts[0].series)


STATED = {
    "Go to any moment": {
        "20 minutes": lambda s: (s.snapshot.time - 1) * s.settings.tick_s / 60,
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
