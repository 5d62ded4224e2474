"""A distribution cut down to what fits a phone: a few thresholds and a few bars."""

import math

import numpy as np

from referee.dice.chances import Chances
from referee.markup import bold, percent

MOST_BARS = 20
MOST_THRESHOLDS = 12
UNSEEN = 0.0005  # tails rarer than this are left out


def at_least(chances: Chances, lowest: int = 0) -> str:
    likely, reaching = _likely(chances), chances[::-1].cumsum()[::-1]
    counts = range(max(likely.start, 1), max(likely.stop, min(2, len(chances))))
    if len(counts) > MOST_THRESHOLDS:  # every count would not fit, so spread them over the chances instead
        spread = np.searchsorted(-reaching, -np.linspace(0.95, 0.05, MOST_THRESHOLDS - 1), side="right") - 1
        chosen = sorted({counts.start, *(int(count) for count in spread if int(count) in counts)})
    else:
        chosen = list(counts)
    return " · ".join(f"{bold(lowest + count)}: {percent(reaching[count])}" for count in chosen)


def bars(chances: Chances, lowest: int = 0) -> list[tuple[str, float]]:
    likely = _likely(chances)
    width = math.ceil(len(likely) / MOST_BARS)

    def label(first: int) -> str:
        return f"{first}–{first + width - 1}" if width > 1 else str(first)

    return [(label(lowest + start), float(chances[start : start + width].sum())) for start in likely[::width]]


def _likely(chances: Chances) -> range:
    first, last = np.searchsorted(chances.cumsum(), [UNSEEN, 1 - UNSEEN])
    return range(int(first), min(int(last) + 1, len(chances)))
