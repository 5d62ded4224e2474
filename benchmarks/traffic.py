"""What the benchmarks that drive a real process have in common. They read /proc, so they need Linux."""

import asyncio
import re
import statistics
import time
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

from tests.process.fake_discord import FakeDiscord
from tests.process.payloads import Answer, Seat

IN_FLIGHT = 16
WALL = "titan, sv 2+, w2000, void shields 2"

Ask = Callable[[int], Awaitable[object]]


def table(number: int) -> Seat:
    """Ten tables to a server."""
    return Seat(10_000 + number, f"Player {number}", 100_000 + number, (10 + number // 10) << 22)


def squashed(text: str) -> str:
    """Catalogues spell one name in several ways."""
    return text.lower().replace(" ", "").replace("-", "")


def expect(answer: Answer, words: str) -> Answer:
    if squashed(words) not in squashed(answer.text):
        raise SystemExit(f"Expected {words!r} in:\n{answer.text}")
    return answer


async def rate(ask: Ask, count: int) -> float:
    """Answers a second."""
    numbers, began = iter(range(count)), time.perf_counter()

    async def keep_asking() -> None:
        for number in numbers:
            await ask(number)

    await asyncio.gather(*(keep_asking() for _ in range(IN_FLIGHT)))
    return count / (time.perf_counter() - began)


async def start_game(bot: FakeDiscord, seat: Seat, units: int = 1) -> None:
    expect(await bot.slash("game start", seat, system="legions"), "begins")
    for _ in range(units):
        expect(await bot.slash("unit add", seat, name="Wolf", profile=WALL), "Added")


def resident_mib(bot: FakeDiscord) -> float:
    return int(re.findall(r"VmRSS:\s+(\d+)", Path(f"/proc/{bot.process.pid}/status").read_text())[0]) / 1024


def p99(seconds: Sequence[float]) -> float:
    return statistics.quantiles(seconds, n=100, method="inclusive")[-1]
