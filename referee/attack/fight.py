"""A fight's plan, its roll and its exact odds."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from referee.attack.plan import Health
from referee.attack.scene import ATTACKER, TARGET, Scene
from referee.attack.stack import Stack
from referee.dice.chances import Chances, die, repeated
from referee.dice.cup import Cup
from referee.rules.pack import FightSpec

Healths = tuple[Health | None, Health | None]


class Fighter(NamedTuple):
    dice: int
    bonus: int
    damage: int  # to the other model, if this one wins

    def __str__(self) -> str:
        return f"{self.dice}D6{self.bonus:+}"


Pair = tuple[Fighter, Fighter]


class Bout(NamedTuple):
    faces: tuple[list[int], list[int]]
    totals: tuple[int, int]

    @property
    def winner(self) -> int | None:
        first, second = self.totals
        return None if first == second else ATTACKER if first > second else TARGET


class FightOdds(NamedTuple):
    endings: Chances  # by the attacker's wins, then the defender's
    destroyed: tuple[float, float]


def fighter(scene: Scene, side: int, spec: FightSpec) -> tuple[Fighter, list[str]]:
    """One model's dice and bonus, and the stack behind them."""
    if (caf := scene.number("caf", side)) is None:
        raise scene.missing("caf", side)
    bonus, dice, damage = (Stack(scene, stat, side, stat == "caf") for stat in ("caf", "fight-dice", "fight-damage"))
    count = spec.dice + dice.total()
    plan = Fighter(max(1, min(count, spec.most_dice)), int(caf) + bonus.total(), max(0, 1 + damage.total()))
    entries = [scene.book.label("caf", int(caf)), *bonus.entries, *(f"{entry}D6" for entry in dice.entries)]
    entries += [f"at most {spec.most_dice}D6"] if count > spec.most_dice else []
    return plan, entries + [f"{entry} damage" for entry in damage.entries]


def bouts(pairs: Sequence[Pair], healths: Healths, cup: Cup) -> Iterator[Bout]:
    """Pair by pair, until a side has no model left."""
    for place, pair in enumerate(pairs, 1):
        if _over(healths):
            return
        first, second = (cup.roll(pair[side].dice, step=f"fight {place}.{side}") for side in (ATTACKER, TARGET))
        bout = Bout((first, second), (sum(first) + pair[ATTACKER].bonus, sum(second) + pair[TARGET].bonus))
        healths = _after(healths, pair, bout.winner)
        yield bout


def fight_odds(pairs: Sequence[Pair], healths: Healths) -> FightOdds:
    """A side's damage is the same in every pair, so its wins alone say what the other has left."""
    wins = np.arange(len(pairs) + 1)
    to_kill = [_blows_to_kill(healths[1 - side], pairs[0][side].damage, len(pairs)) for side in (ATTACKER, TARGET)]
    going = np.outer(wins < to_kill[ATTACKER], wins < to_kill[TARGET])
    endings = np.zeros(going.shape)
    endings[0, 0] = 1
    for pair in pairs:
        winners, fighting = _winners(pair), endings * going
        endings = endings * ~going + fighting * winners[None]
        endings[1:] += fighting[:-1] * winners[ATTACKER]
        endings[:, 1:] += fighting[:, :-1] * winners[TARGET]
    return FightOdds(endings, (endings[:, to_kill[TARGET] :].sum(), endings[to_kill[ATTACKER] :].sum()))


def _blows_to_kill(health: Health | None, damage: int, most: int) -> int:
    """One more than `most`, if that many are not enough."""
    for blows in range(most + 1):
        if health and not health.left:
            return blows
        health = health and health.after(damage)
    return most + 1


@lru_cache(256)
def _winners(pair: Pair) -> dict[int | None, float]:
    first, second = (repeated(die(6), each.dice) for each in pair)
    lead = np.subtract.outer(np.arange(len(first)), np.arange(len(second))) + pair[0].bonus - pair[1].bonus
    chances = np.outer(first, second)
    return {ATTACKER: chances[lead > 0].sum(), TARGET: chances[lead < 0].sum(), None: chances[lead == 0].sum()}


def _over(healths: Healths) -> bool:
    return any(health and not health.left for health in healths)


def _after(healths: Healths, pair: Pair, winner: int | None) -> Healths:
    first, second = healths
    if winner == ATTACKER and second:
        second = second.after(pair[ATTACKER].damage)
    if winner == TARGET and first:
        first = first.after(pair[TARGET].damage)
    return first, second
