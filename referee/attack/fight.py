"""A fight's plan, its roll and its exact odds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from referee.attack.plan import Health
from referee.attack.scene import ATTACKER, TARGET, Scene
from referee.attack.stack import Stack
from referee.dice.chances import die, repeated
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


def fighter(scene: Scene, side: int, spec: FightSpec) -> tuple[Fighter, list[str]]:
    """One model's dice and bonus, and the stack behind them."""
    if (caf := scene.number("caf", side)) is None:
        raise scene.missing("caf", side)
    bonus, dice, damage = (Stack(scene, stat, side, stat == "caf") for stat in ("caf", "fight-dice", "fight-damage"))
    count = spec.dice + dice.total()
    plan = Fighter(max(1, min(count, spec.most_dice)), int(caf) + bonus.total(), 1 + damage.total())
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


def fight_odds(pairs: Sequence[Pair], healths: Healths) -> dict[tuple[int, int, Healths], float]:
    """The chance of each ending: the attacker's wins, the defender's wins, and what each has left."""
    endings = {(0, 0, healths): 1.0}
    for pair in pairs:
        following: dict[tuple[int, int, Healths], float] = defaultdict(float)
        for (won, lost, left), chance in endings.items():
            for winner, share in {None: 1.0}.items() if _over(left) else _winners(pair).items():
                ending = won + (winner == ATTACKER), lost + (winner == TARGET), _after(left, pair, winner)
                following[ending] += chance * share
        endings = following
    return endings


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
