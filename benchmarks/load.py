"""The real process against a fake Discord: speed beside an idle bot, fairness between servers, memory and start-up.

python -m benchmarks.load [--catalogue PATH]
"""

import argparse
import asyncio
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Awaitable
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.imports import made_up_catalogue, names_in
from benchmarks.traffic import IN_FLIGHT, Ask, expect, p99, rate, resident_mib, squashed, start_game, table
from tests.process.fake_discord import BOT_SCRIPT, FakeDiscord
from tests.process.payloads import MANAGE_SERVER, File

ROUNDS, PER_ROUND = 5, 1_000
GAMES = 5_000
LARGEST_ODDS = {"dice": "2000 4+ wound 4+ 1d6 wounds, poison", "target": "sv 5+, w3, x600"}
LARGEST_DICE_ODDS = {"dice": "1d1000*1d1000"}
MOST_PROBES = 20_000
serial = count(1)


def jobs(bot: FakeDiscord, names: list[str]) -> dict[str, Ask]:
    """Each asks something new, and checks the answer."""

    async def rule(_: int) -> None:
        name = names[next(serial) % len(names)]
        expect(await bot.slash("rule", name=name.lower()), name)

    async def complete(_: int) -> None:
        name = names[next(serial) % len(names)]
        if not any(
            squashed(name) in squashed(choice) for choice in (await bot.complete("rule", name=name[:-1])).choices
        ):
            raise SystemExit(f"{name} was not offered.")

    async def roll(_: int) -> None:
        bonus = next(serial)
        answer = await bot.slash("roll", dice=f"2d6+{bonus}")
        if not 2 <= int(answer.title.removeprefix("Total ").replace(",", "")) - bonus <= 12:
            raise SystemExit(f"2d6+{bonus} cannot be {answer.title}.")

    async def attack(number: int) -> None:
        shots = f"{number % 8 + 3} 4+ ap-{number % 3 + 1} range {1 + next(serial) / 1000}in"
        expect(await bot.slash("attack", table(number % IN_FLIGHT), weapon=shots, target="Wolf"), "at Wolf")

    return {"/rule": rule, "autocomplete": complete, "/roll": roll, "/attack, saved": attack}


async def speed(bot: FakeDiscord, idle: FakeDiscord, asks: dict[str, Ask]) -> None:
    print(f"{f'{IN_FLIGHT} in flight':<18}{'ours/s':>8}{'idle/s':>8}{'share':>7}{'target':>8}")
    for name, ask in asks.items():
        send = idle.complete if name == "autocomplete" else idle.slash
        echo = lambda number, send=send: send("echo", text=str(number))  # noqa: E731
        rounds = [(await rate(ask, PER_ROUND), await rate(echo, PER_ROUND)) for _ in range(ROUNDS)]
        ours, theirs = map(statistics.median, zip(*rounds, strict=True))
        print(f"{name:<18}{ours:>8,.0f}{theirs:>8,.0f}{ours / theirs:>7.0%}{0.3 if 'saved' in name else 0.5:>8.0%}")


async def meanwhile(label: str, heavy: Awaitable[object], asks: dict[str, Ask]) -> None:
    """Other servers send a command every 10 ms, whether or not the last was answered."""

    async def timed(number: int) -> float:
        began = time.perf_counter()
        await [*asks.values()][number % len(asks)](number)
        return time.perf_counter() - began

    working, probes = asyncio.ensure_future(heavy), []
    while not working.done() and len(probes) < MOST_PROBES:
        probes.append(asyncio.create_task(timed(len(probes))))
        await asyncio.sleep(0.01)
    await working
    waits = await asyncio.gather(*probes)
    print(f"While one server {label}: p99 {p99(waits) * 1000:.0f} ms over {len(waits)} commands (target 250 ms)")


async def fairness(bot: FakeDiscord, asks: dict[str, Ask], catalogue: File) -> None:
    greedy = table(GAMES * 2)._replace(permissions=MANAGE_SERVER)

    async def imports() -> None:
        expect(await bot.slash("library import", greedy, file=catalogue), "Imported")

    async def odds(number: int) -> None:
        expect(await bot.slash("odds", greedy, **(LARGEST_ODDS, LARGEST_DICE_ODDS)[number % 2]), "Mean")

    await meanwhile("imports the catalogue", imports(), asks)
    await meanwhile(f"asks for the largest odds, {IN_FLIGHT} at a time", rate(odds, 50), asks)


async def memory(bot: FakeDiscord, idle: FakeDiscord) -> None:
    await rate(lambda number: start_game(bot, table(IN_FLIGHT + number), units=4), GAMES)
    ours, theirs = resident_mib(bot), resident_mib(idle)
    print(f"Memory with {GAMES:,} games and the library: {ours:.0f} MiB, idle {theirs:.0f} MiB (target 200 MiB)")


def first_answer(data: Path, name: str) -> float:
    began, settings = time.perf_counter(), os.environ | {"TABLEMARSHAL_DATA": str(data)}
    console = [sys.executable, BOT_SCRIPT, "console"]
    said = subprocess.run(console, input=f"/rule {name}", env=settings, capture_output=True, text=True, check=True)
    if squashed(said.stdout).count(squashed(name)) < 2:  # the line is echoed
        raise SystemExit(f"Expected {name} in:\n{said.stdout}")
    return time.perf_counter() - began


async def measure(folder: Path, catalogue: Path) -> None:
    content = catalogue.read_bytes()
    # Names of plain words, so that the reply repeats them as they are.
    names = [name for name in names_in(content) if name.replace(" ", "").isalpha() and 12 < len(name) < 40]
    Random(1).shuffle(names)
    idle_script = Path(__file__).with_name("idle_bot.py")
    async with FakeDiscord(folder / "data") as bot, FakeDiscord(folder / "idle", idle_script) as idle:
        if (installed := await bot.run("import", catalogue.resolve()))[0]:
            raise SystemExit(installed[1])
        bot.guilds |= {table(number).guild for number in range(GAMES + IN_FLIGHT)}
        await asyncio.gather(bot.start(), idle.start())
        await rate(lambda number: start_game(bot, table(number)), IN_FLIGHT)
        asks = jobs(bot, names)
        await speed(bot, idle, asks)
        await fairness(bot, asks, File(catalogue.name, content))
        await memory(bot, idle)
    seconds = statistics.median(first_answer(bot.data, name) for name in names[:5])
    print(f"Start to first answer in the console: {seconds:.2f} s (target 1 s)")


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--catalogue", type=Path, help="a BSData repository's zip; without it, one is made up")
    catalogue = parser.parse_args(argv).catalogue
    with TemporaryDirectory() as folder:
        if not catalogue:
            (catalogue := Path(folder) / "made-up.zip").write_bytes(made_up_catalogue(Random(1), 9_000))
        asyncio.run(measure(Path(folder), catalogue))


if __name__ == "__main__":
    main()
