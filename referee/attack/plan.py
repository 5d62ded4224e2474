"""A plan: one weapon's attack with every rule already applied. It names no rule, and only dice remain to be rolled."""

import math
import re
from typing import NamedTuple

FACES = frozenset(range(1, 7))


class Quantity(NamedTuple):
    """A number such as 6, D3+1 or 2×D6, rounded up and never below zero."""

    plus: int = 0
    dice: int = 0
    sides: int = 6
    factor: float = 1

    @classmethod
    def read(cls, typed: int | float | str) -> "Quantity":
        if match := re.fullmatch(r"(\d*)D(\d+)([+-]\d+)?", str(typed)):
            return cls(int(match[3] or 0), int(match[1] or 1), int(match[2]))
        return cls(int(typed))

    def given(self, rolled: int) -> int:
        return max(0, math.ceil((rolled + self.plus) * self.factor))

    @property
    def most(self) -> int:
        return self.given(self.dice * self.sides)

    def __str__(self) -> str:
        if not self.dice:
            return str(self.most)
        text = f"{self.dice if self.dice > 1 else ''}D{self.sides}{f'{self.plus:+}' if self.plus else ''}"
        return text if self.factor == 1 else f"({text})×{self.factor:g}"


class Test(NamedTuple):
    """One D6 for each die in a pool. A die is re-rolled at most once, and its last face is the one that counts."""

    passes: frozenset[int]
    rerolls: frozenset[int] = frozenset()
    multipliers: tuple[tuple[frozenset[int], Quantity], ...] = ()  # each with the natural faces that set it off

    @classmethod
    def needing(cls, score: int, one_fails: bool = False, six_passes: bool = False) -> "Test":
        passes = {face for face in FACES if face >= score or (six_passes and face == 6)}
        return cls(frozenset(passes - {1} if one_fails else passes))

    def worth(self, face: int) -> list[Quantity]:
        """What a passing face is multiplied by."""
        return [by for faces, by in self.multipliers if face in faces]

    @property
    def is_foregone(self) -> bool:
        """Whether every face gives the same result, so that no die is needed."""
        return not self.passes or (self.passes == FACES and all(faces == FACES for faces, _ in self.multipliers))

    def chance_of(self, face: int) -> float:
        return ((face not in self.rerolls) + len(self.rerolls) / 6) / 6

    @property
    def chance(self) -> float:
        return (6 * len(self.passes - self.rerolls) + len(self.passes) * len(self.rerolls)) / 36


class Plan(NamedTuple):
    """The steps, in the order that they happen."""

    dice: Quantity
    hit: Test
    scored: bool = False  # the dice are hits already
    shields: str = ""  # the counter that takes hits first
    strip: int = 0  # the levels that each hit takes from it
    discard: bool = False
    wound: Test | None = None
    save: Test | None = None
    chains: tuple[Test, ...] = ()
    allowance: str = ""  # the counter of wounds that one `shrug` roll ignores
    shrug: Test | None = None
    damage: Quantity = Quantity(1)  # for each unsaved wound, all on one model
    ignore: Test | None = None  # for each point of damage
    repeat: bool = False  # each wound that lands gives one more hit roll

    @property
    def follow_up(self) -> "Plan":
        """How one of those further hit rolls is resolved. A wound has landed, so shields no longer matter."""
        return self._replace(dice=Quantity(1), scored=False, shields="", allowance="", shrug=None, repeat=False)


class Defenses(NamedTuple):
    """What the target has left of the counters that a plan wears down."""

    shields: int = 0
    allowance: int = 0

    def struck(self, hits: int, plan: Plan) -> tuple["Defenses", int]:
        """The defenses after some hits, and how many of those hits get past the shields."""
        if not (plan.shields and self.shields):
            return self, hits
        taken = min(hits, -(-self.shields // plan.strip)) if plan.strip else hits
        return self._replace(shields=max(0, self.shields - taken * plan.strip)), hits - taken


class Health(NamedTuple):
    left: int
    per_model: int

    @property
    def models(self) -> int:
        return -(-self.left // self.per_model)

    def after(self, blow: int) -> "Health":
        """A blow falls on the wounded model first, and does not spill to another."""
        on_model = (self.left - 1) % self.per_model + 1 if self.left else 0
        return self._replace(left=self.left - min(blow, on_model))
