"""How often one player may send one costly command. Cheap ones are never counted."""

import time
from collections import Counter, deque
from collections.abc import Callable

from referee import limits

COSTLY = 0.1  # seconds of the processor's time
WINDOW = 60

Use = tuple[int, str]  # a player and a command


class Allowance:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._history: deque[tuple[float, Use]] = deque()
        self._counts: Counter[Use] = Counter()

    def charge(self, use: Use) -> None:
        self._history.append((self._clock(), use))
        self._counts[use] += 1

    def is_spent(self, use: Use) -> bool:
        while self._history and self._history[0][0] < self._clock() - WINDOW:
            self._counts -= Counter([self._history.popleft()[1]])
        return self._counts[use] >= limits.COSTLY_PER_MINUTE
