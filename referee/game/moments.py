"""Runs the effects that rules tie to a moment: a use, a phase, a shot, a death."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from referee import limits
from referee.attack.plan import Test
from referee.attack.roll import Thrown
from referee.attack.scene import Held, Scene
from referee.attack.text import shown
from referee.game.draft import Draft, Prompt
from referee.game.state import Counter, Status
from referee.markup import bold, code
from referee.refusal import Question, Refusal
from referee.rules.effects import Clear, Forbid, Mark, Recover, Remind, Revive, Roll, Spend, Timed, listed
from referee.rules.rulebook import X

ASKED_FOR = ("use", "aim")  # moments that a player chooses, and so can be refused


def mark(draft: Draft, unit_id: str, id: str, x: X = None) -> None:
    book, unit = draft.book, draft[unit_id]
    was_lost = "lost" in draft.side(unit).terms
    for other in unit.statuses:
        if other != id and other in book.rules and book.rules[other].group == book.rules[id].group != "":
            draft.put(unit_id, "statuses", other, None)
    draft.put(unit_id, "statuses", id, Status(book.label(id), x))
    if id not in unit.statuses:
        Moment.alone(draft, "lost" if not was_lost and "lost" in book.rules[id].grants else "marked", unit_id).run()


def clear(draft: Draft, unit_id: str, id: str) -> None:
    if id in draft[unit_id].statuses:
        draft.put(unit_id, "statuses", id, None)
        if id == "reserve":
            Moment.alone(draft, "deploy", unit_id).run()


def fresh_counters(scene: Scene, holder: int, weapon: str = "") -> dict[str, Counter]:
    """The full counters that one side's rules call for."""
    counters = {}
    for id in scene.sides[holder].terms:
        rule = scene.book.rules[id]
        for key, spec in rule.counters.items():
            if spec.max is None or (rule.kind == "weapon" and not weapon):
                continue
            try:
                most = max(0, scene.amount(spec.max, Held(Spend(at=(), counter=key), id, holder)))
            except Question:
                example = f"{rule.bare_name} 2" if spec.max == "X" else f"3 4+ {rule.bare_name}"
                raise Refusal(
                    f"{rule.bare_name} needs a fixed number to count, like {code(example.lower())}."
                ) from None
            counters[f"{key}:{weapon}" if rule.kind == "weapon" else key] = Counter(spec.name, most, most, spec.refill)
    return counters


def equip(draft: Draft, unit_id: str, counters: dict[str, Counter]) -> None:
    for key, counter in counters.items():
        if key not in draft[unit_id].counters:
            draft.put(unit_id, "counters", key, counter)


@dataclass
class Moment:
    draft: Draft
    name: str
    scene: Scene
    unit: str
    holder: int = 0  # the unit's side of the scene
    foe: str = ""
    weapon: str = ""
    friends: Sequence[str] = ()  # those that the player picked; otherwise the whole army

    @classmethod
    def alone(cls, draft: Draft, name: str, unit: str, **numbers: float) -> "Moment":
        return cls(draft, name, draft.scene(draft.side(draft[unit]), None, **numbers), unit)

    def due(self) -> list[tuple[Timed, Held]]:
        """The effects for this moment whose conditions held as it began."""
        book = self.scene.book
        timed = book.timed.get(self.name, {})
        ids = (id for id in (*self.scene.sides[self.holder].terms, *book.always) if id in timed)
        found = ((effect, Held(effect, id, self.holder)) for id in ids for effect in timed[id])
        return [(effect, held) for effect, held in found if self.scene.holds(held)]

    def run(self, due: Iterable[tuple[Timed, Held]] | None = None) -> None:
        due = self.due() if due is None else due
        rules = self.draft.book.rules
        for id in self.draft[self.unit].statuses:
            if id in rules and self.name in listed(rules[id].until):
                clear(self.draft, self.unit, id)
        for _, effects in groupby(due, key=lambda each: each[1].rule):
            if self.name == "killed" and self.draft[self.unit].counters["wounds"].value:
                break  # an earlier rule has saved it, so the others are not spent
            for effect, held in effects:
                if not self._do(effect, held):
                    break

    def counter(self, unit_id: str, key: str) -> str | None:
        """Where a rule's counter is kept: with the weapon in hand, or else with the unit."""
        return next((own for own in (f"{key}:{self.weapon}", key) if own in self.draft[unit_id].counters), None)

    def _do(self, effect: Timed, held: Held) -> bool:
        """Applies one effect, and says whether the rest of its rule goes on."""
        draft = self.draft
        match effect:
            case Forbid():
                draft.object(f"{self.scene.source(held)}: {effect.say}")
            case Remind():
                self.remind(effect, held)
            case Roll():
                return self._roll(effect, held)
            case Spend():
                return all(self._spend(effect, held, id) for id in self._subjects(effect))
            case Recover():
                for id in self._subjects(effect):
                    self._recover(effect, held, id)
            case Mark():
                self._mark(effect, held)
            case Clear():
                for id in self._subjects(effect):
                    clear(draft, id, effect.status)
            case Revive():
                self._revive(effect, held)
        return True

    def _subjects(self, effect: Timed) -> list[str]:
        army = self.draft[self.unit].army
        if effect.of == "friends":
            return list(self.friends) or [unit.id for unit in self.draft.table.troops(army)]
        subject = {"self": self.unit, "foe": self.foe, "army": army}[effect.of]
        return [subject] if subject else []

    def remind(self, effect: Remind, held: Held) -> None:
        self._note(held, effect.say)
        if effect.check and (unit := self.draft[self.unit]).army:
            label = f"{self.draft.book.system.checks[effect.check].name}: {unit.name}"
            self.draft.prompts.append(Prompt(label, "check", {"kind": effect.check, "unit": unit.name}))

    def _mark(self, effect: Mark, held: Held) -> None:
        draft, subjects = self.draft, self._subjects(effect)
        if effect.keyword and not self.friends:
            subjects = [id for id in subjects if effect.keyword in draft.side(draft[id]).terms]
            if not subjects:
                self._note(held, f"no tracked unit has {draft.book.label(effect.keyword)}, so none is marked.")
        for id in subjects:
            mark(draft, id, effect.status)

    def _roll(self, effect: Roll, held: Held) -> bool:
        if effect.need is not None and effect.need <= effect.dice:
            self._note(held, effect.say or "needs no roll.")
            return True
        faces = self._dice(effect.dice, held)
        passed = effect.need is None or sum(faces) >= effect.need
        rolled = " + ".join(map(str, faces)) + (f" = {bold(sum(faces))}" if faces[1:] else "")
        verdict = f" on a {effect.need}+, {bold('passed' if passed else 'failed')}" if effect.need else ""
        self._note(held, f"rolled {rolled}{verdict}. {effect.say if passed else effect.otherwise}".strip())
        return passed

    def _spend(self, effect: Spend, held: Held, unit_id: str) -> bool:
        unit = self.draft[unit_id]
        if not (key := self.counter(unit_id, effect.counter)):
            return True
        counter = unit.counters[key]
        cost = counter.value if effect.by == "all" else self.scene.amount(effect.by, held)
        if cost > counter.value:
            if self.name not in ASKED_FOR:
                return False
            spec = self.draft.book.rules[held.rule].counters.get(effect.counter)
            self.draft.object(f"{unit.name} has {counter.name} {counter}. {spec.empty if spec else ''}".strip())
        self.draft.count(unit_id, key, counter.value - max(0, min(cost, counter.value)))
        return True

    def _recover(self, effect: Recover, held: Held, unit_id: str) -> None:
        book = self.draft.book
        if effect.of == "army":
            spec = book.rules[book.counter_rules[effect.counter]].counters[effect.counter]
            equip(self.draft, unit_id, {effect.counter: Counter(spec.name, 0)})
        if not (key := self.counter(unit_id, effect.counter)):
            return
        counter = self.draft[unit_id].counters[key]
        gain = self.scene.amount(effect.by, held) * self.scene.amount(effect.per, held)
        if effect.need:
            test = Test.needing(effect.need)
            if not (faces := self._dice((counter.max or counter.value) - counter.value, held)):
                return
            gain *= sum(face in test.passes for face in faces)
            self._note(held, f"{effect.need}+ to recover: {shown(Thrown('', faces, test.passes))} → {gain} back")
        value = max(0, counter.value + gain)
        self.draft.count(unit_id, key, value if counter.max is None else min(value, counter.max))

    def _revive(self, effect: Revive, held: Held) -> None:
        share = math.ceil((self.draft[self.unit].counters["wounds"].max or 0) * effect.share)
        excess = int(self.scene.numbers.get("excess", 0)) if effect.less_excess else 0
        self.draft.count(self.unit, "wounds", max(0, share - excess))
        fate = "it survives" if share > excess else "it still falls"
        self._note(held, f"{share} W back{f', less {excess} excess' if excess else ''}, so {fate}.")

    def _dice(self, count: int, held: Held) -> list[int]:
        if count > limits.ATTACK_DICE:
            raise Refusal(
                f"{self.scene.source(held)} would roll {count:,} dice for {self.draft[self.unit].name}, and the limit "
                f"is {limits.ATTACK_DICE:,}. Correct its counter with {code('/set')}."
            )
        return self.draft.cup.roll(count, step=f"{self.unit} {held.rule}")

    def _note(self, held: Held, text: str) -> None:
        self.draft.notes.append(f"{bold(self.draft[self.unit].name)}, {self.scene.source(held)}: {text}")
