"""Rolls a plan."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from referee.attack.plan import Defenses, Plan, Quantity, Test
from referee.dice.cup import Cup
from referee.markup import counted


class Thrown(NamedTuple):
    """One handful of dice, for showing."""

    caption: str
    faces: list[int]
    passes: frozenset[int] = frozenset()
    rerolled: frozenset[int] = frozenset()


class Step(NamedTuple):
    name: str
    thrown: list[Thrown]
    result: str


@dataclass
class Outcome:
    defenses: Defenses
    hits: int = 0
    unshielded: int = 0
    to_save: int = 0
    blows: list[int] = field(default_factory=list)  # the damage of each wound that landed
    steps: list[Step] = field(default_factory=list)


def roll(plan: Plan, defenses: Defenses, cup: Cup, prefix: str = "") -> Outcome:
    """`prefix` keeps this weapon's dice apart from the rest of its volley, should the roll be rescored."""
    return roll_from_saves(plan, roll_to_saves(plan, defenses, cup, prefix), cup, prefix)


def roll_to_saves(plan: Plan, defenses: Defenses, cup: Cup, prefix: str) -> Outcome:
    """The attacker's half."""
    outcome = Outcome(defenses)
    _Roller(plan, outcome, cup, prefix).attack()
    return outcome


def roll_from_saves(plan: Plan, outcome: Outcome, cup: Cup, prefix: str) -> Outcome:
    """The defender's half."""
    _Roller(plan, outcome, cup, prefix).defend()
    if plan.repeat and outcome.blows:
        further = roll(plan.follow_up._replace(dice=Quantity(len(outcome.blows))), Defenses(), cup, f"{prefix}further ")
        outcome.steps += [Step("repeat", [], counted(len(outcome.blows), "more hit roll")), *further.steps[1:]]
        outcome.blows += further.blows
    return outcome


def tested(test: Test, count: int, cup: Cup, step: str) -> tuple[list[int], list[Thrown]]:
    """The last face of each die, in order, and the handfuls that were thrown."""
    if test.is_foregone or not count:
        return [6] * count, []
    faces = cup.roll(count, step=step)
    again = cup.roll(sum(face in test.rerolls for face in faces), step=f"{step} re-roll")
    thrown = [Thrown("", faces, test.passes, test.rerolls)]
    if not again:
        return faces, thrown
    new = iter(again)
    return [next(new) if face in test.rerolls else face for face in faces], [
        *thrown,
        Thrown("re-roll", again, test.passes),
    ]


class _Roller:
    def __init__(self, plan: Plan, outcome: Outcome, cup: Cup, prefix: str) -> None:
        self.plan, self.outcome, self.cup, self.prefix = plan, outcome, cup, prefix
        self.thrown: list[Thrown] = []

    def attack(self) -> None:
        plan, outcome = self.plan, self.outcome
        [count] = self._amounts(plan.dice, 1, "dice")
        self._done("dice", counted(count, "hit") if plan.scored else counted(count, "die", "dice"))
        if not plan.scored:
            count = self._successes(plan.hit, count, "hit")
            self._done("hit", counted(count, "hit"))
        outcome.hits = count
        for step in (self._shields, self._discard, self._wound):
            count = step(count) if count else 0
        outcome.to_save = count

    def defend(self) -> None:
        count = self.outcome.to_save
        for step in (self._save, self._chain, self._shrug):
            count = step(count) if count else 0
        if count:
            self._damage(count)

    def _shields(self, hits: int) -> int:
        before = self.outcome.defenses
        self.outcome.defenses, through = before.struck(hits, self.plan)
        self.outcome.unshielded = through
        if through < hits and self.plan.strip:
            stripped = counted(before.shields - self.outcome.defenses.shields, "level")
            self._done("shields", f"{stripped} stripped, {counted(through, 'hit')} through")
        elif through < hits:
            self._done("shields", f"{counted(hits, 'hit')} discarded, shields stay at {before.shields}")
        elif not self.plan.shields:
            self._done("shields", "")
        return through

    def _discard(self, hits: int) -> int:
        if self.plan.discard:
            self._done("discard", f"{counted(hits, 'hit')} discarded")
        return 0 if self.plan.discard else hits

    def _wound(self, hits: int) -> int:
        if not self.plan.wound:
            return hits
        wounds = self._successes(self.plan.wound, hits, "wound")
        self._done("wound", f"{wounds:,} scored")
        return wounds

    def _save(self, wounds: int) -> int:
        saved = self._successes(self.plan.save, wounds, "save") if self.plan.save else 0
        self._done("save", f"{saved:,} saved, {wounds - saved:,} unsaved" if saved else f"{wounds:,} unsaved")
        return wounds - saved

    def _chain(self, wounds: int) -> int:
        extra, newest = 0, wounds
        while newest:
            newest = sum([self._successes(chain, newest, "chain") for chain in self.plan.chains])
            extra += newest
        if self.thrown:  # one handful reads better than one for each link of the chain
            by_rule = {thrown.passes: thrown._replace(faces=[]) for thrown in self.thrown}
            for thrown in self.thrown:
                by_rule[thrown.passes].faces.extend(thrown.faces)
            self.thrown = list(by_rule.values())
        self._done("chain", f"{extra:,} extra" if self.plan.chains else "")
        return wounds + extra

    def _shrug(self, wounds: int) -> int:
        defenses = self.outcome.defenses
        if not (self.plan.shrug and defenses.allowance):
            return wounds
        covered = min(wounds, defenses.allowance)
        self.outcome.defenses = defenses._replace(allowance=defenses.allowance - covered)
        ignored = covered * self._successes(self.plan.shrug, 1, "shrug")
        self._done("shrug", f"{ignored} ignored")
        return wounds - ignored

    def _damage(self, wounds: int) -> None:
        blows = self._amounts(self.plan.damage, wounds, "damage")
        self._done("damage", f"{sum(blows):,} in all")
        if ignore := self.plan.ignore:
            faces, self.thrown = tested(ignore, sum(blows), self.cup, self.prefix + "ignore")
            each = iter(faces)
            blows = [sum(next(each) not in ignore.passes for _ in range(blow)) for blow in blows]
            self._done("ignore", f"{len(faces) - sum(blows):,} ignored")
        self.outcome.blows = [blow for blow in blows if blow]

    def _successes(self, test: Test, count: int, step: str) -> int:
        faces, thrown = tested(test, count, self.cup, self.prefix + step)
        self.thrown += thrown
        worths = [[1] for face in faces if face in test.passes]
        passing = [face for face in faces if face in test.passes]
        for triggers, by in test.multipliers:
            triggered = [worth for worth, face in zip(worths, passing, strict=True) if face in triggers]
            for worth, amount in zip(triggered, self._amounts(by, len(triggered), f"{step} ×", f"×{by}"), strict=True):
                worth.append(amount)
        return sum(map(math.prod, worths))

    def _amounts(self, quantity: Quantity, times: int, step: str, caption: str = "") -> list[int]:
        each = quantity.dice
        faces = self.cup.roll(each * times, quantity.sides, self.prefix + step)
        self.thrown += [Thrown(caption, faces)] if faces else []
        return [quantity.given(sum(faces[at * each : (at + 1) * each])) for at in range(times)]

    def _done(self, name: str, result: str) -> None:
        self.outcome.steps.append(Step(name, self.thrown, result))
        self.thrown = []
