"""Whether a player's D6s look like fair dice."""

import math
from collections.abc import Sequence

from referee.markup import counted, percent

FEWEST_DICE = 30  # five of each face expected, below which the tests' approximations fail
UNUSUAL, STRANGE = 0.05, 0.001


def account(tally: Sequence[int], table_dice: int) -> str:
    """The verdict, with the figures behind it."""
    count, faces = sum(tally), list(enumerate(tally, 1))
    average = sum(face * times for face, times in faces) / count
    real = f" ({table_dice:,} table dice)" if table_dice else ""
    return (
        f"{verdict(tally)}\n"
        f"{counted(count, 'die', 'dice')}{real}, averaging {average:.2f} against 3.50\n"
        f"{', '.join(f'{face}s: {times}' for face, times in faces)} ({count / 6:.1f} of each expected)"
    )


def verdict(tally: Sequence[int]) -> str:
    """Two tests, each held to half the usual bar: is the average off, and are the faces uneven?"""
    if (count := sum(tally)) < FEWEST_DICE:
        return f"Too few dice to judge. It takes {FEWEST_DICE}."
    surplus = sum(face * times for face, times in enumerate(tally, 1)) - 3.5 * count
    off_average = math.erfc(max(0, abs(surplus) - 0.5) / math.sqrt(count * 35 / 12 * 2))
    chance = min(1, 2 * min(off_average, uneven := _as_uneven(tally)))
    if chance > UNUSUAL:
        return "Ordinary luck: nothing that fair dice do not often do."
    how = "Uneven faces" if uneven < off_average else "Running high" if surplus > 0 else "Running low"
    remark = "That is strange" if chance < STRANGE else "That is unusual, but it happens"
    return f"{how}. {remark}: fair dice stray this far {percent(max(chance, 1e-9))} of the time."


def _as_uneven(tally: Sequence[int]) -> float:
    """Pearson's chi-squared test, by the closed form of its tail for five degrees of freedom."""
    expected = sum(tally) / 6
    statistic = sum((times - expected) ** 2 / expected for times in tally)
    tail = math.sqrt(2 * statistic / math.pi) * math.exp(-statistic / 2) * (1 + statistic / 3)
    return math.erfc(math.sqrt(statistic / 2)) + tail
