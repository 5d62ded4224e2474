"""Finds the names in a pack that refer to nothing, which would otherwise be silently false."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from rapidfuzz import fuzz, process

from referee.lines.reader import read_profile
from referee.markup import plain
from referee.refusal import Refusal
from referee.rules import effects
from referee.rules.conditions import clauses
from referee.rules.effects import Effect, Shaping, Timed, listed
from referee.rules.pack import Pack, Rule
from referee.rules.rulebook import Rulebook

ATTACKERS_STATS = ("dice", "hit", "wound", "ap", "strip", "discard", "chain", "damage", "repeat")
OTHER_STATS = ("shields", "ignore", "caf", "fight-dice", "fight-damage")
MOMENTS = (
    "add",
    "deploy",
    "round-start",
    "round-end",
    "use",
    "aim",
    "fire",
    "attacked",
    "kill",
    "killed",
    "lost",
    "beaten",
    "marked",
    "damaged",
    "order",
)
NUMBERS = ("round", "distance", "ap", "weapons", "hits", "unshielded", "wounds", "losses", "excess", "listed")
SCOPES = ("self", "foe", "weapon", "army", "fielded")
# The verbs that the steps of a roll do not all read.
STATS_OF_VERB: dict[type[Shaping], tuple[str, ...]] = {
    effects.Multiply: ("hit", "wound"),
    effects.Absorb: ("shields",),
    effects.Discard: ("discard",),
    effects.Chain: ("chain",),
    effects.Repeat: ("repeat",),
    effects.Ignore: ("ignore",),
}

Path = tuple[str | int, ...]


class Mistake(NamedTuple):
    path: Path
    cause: str


def mistakes(pack: Pack, book: Rulebook, unread: Collection[str | int] = ()) -> list[Mistake]:
    """`unread` holds the ids of rules that have mistakes of their own, and so are missing from the book."""
    checker = _Checker(book, {*book.rules, *map(str, unread)})
    found = list(checker.system()) if pack.system else []
    for id, rule in pack.rules.items():
        found += [Mistake(("rules", id, *path), cause) for path, cause in checker.rule(rule)]
    return found


def _among(path: Path, names: Collection[str], known: Collection[str], noun: str) -> Iterator[Mistake]:
    for name in names:
        if name not in known:
            near = process.extractOne(name, list(known), scorer=fuzz.ratio, score_cutoff=60)
            yield Mistake(path, f"there is no {noun} `{name}`" + (f"; did you mean `{near[0]}`?" if near else ""))


class _Checker:
    def __init__(self, book: Rulebook, ids: set[str]) -> None:
        self.book, self.ids, system = book, ids, book.system
        self.stats = {*ATTACKERS_STATS, *OTHER_STATS, *system.defenses, *system.saves, *system.checks}
        outcomes = (f"{id}-{outcome}" for id in system.checks for outcome in ("passed", "failed"))
        self.moments = {*MOMENTS, *system.phases, *outcomes}
        self.counters = {*book.counter_rules, "wounds"}
        self.statuses = {id for id in ids if id not in book.rules or book.rules[id].kind == "circumstance"}
        self.scoped = {f"{scope}.{id}" for scope in SCOPES for id in ids}
        self.facts = {*self.scoped, *self.statuses, *NUMBERS, *(f"phase.{id}" for id in system.phases)}

    def system(self) -> Iterator[Mistake]:
        system = self.book.system
        yield from _among(("system", "defenses"), system.defenses, self.ids, "stat among the rules called")
        yield from _among(("system", "defenses"), system.defenses.values(), ("hit", "wound", *system.checks), "roll")
        yield from _among(("system", "checks"), system.checks, self.ids, "rule for the check")
        for id, check in system.checks.items():
            yield from _among(
                ("system", "checks", id), [check.roll_off] if check.roll_off else [], system.phases, "phase"
            )
        yield from _among(("system", "fight"), [system.fight.fought, "caf"] if system.fight else [], self.ids, "rule")

        if orders := system.orders:
            yield from _among(("system", "orders", "phase"), [orders.phase], system.phases, "phase")
            yield from _among(("system", "orders", "choices"), orders.choices, self.statuses, "circumstance")

    def rule(self, rule: Rule) -> Iterator[Mistake]:
        yield from _among(("grants",), rule.grants, self.ids, "rule")
        yield from _among(("see_also",), rule.see_also, self.ids, "rule")
        yield from _among(("phases",), rule.phases, self.book.system.phases, "phase")
        yield from _among(("until",), listed(rule.until), {*self.moments, "enemy-activation"}, "moment")
        for key, counter in rule.counters.items():
            yield from self._amount(("counters", key, "max"), counter.max, rule)
        for place, effect in enumerate(rule.effects):
            yield from (Mistake(("effects", place, *path), cause) for path, cause in self._effect(effect, rule))
        try:
            read_profile(rule.profile, self.book, "unit")
        except Refusal as refusal:
            yield Mistake(("profile",), plain(str(refusal)))

    def _effect(self, effect: Effect, rule: Rule) -> Iterator[Mistake]:
        for condition in effect.when:
            yield from self._condition(condition)
        if isinstance(effect, Shaping):
            yield from self._stats(effect)
        if isinstance(effect, Timed):
            yield from _among(("at",), listed(effect.at), self.moments, "moment")
        if isinstance(effect, effects.Revive) and listed(effect.at) != ("killed",):
            yield Mistake(("at",), "revive works only at `killed`")
        references = {"counter": self.counters, "status": self.statuses, "rules": self.ids, "keyword": self.ids}
        for key, known in {**references, "check": self.book.system.checks}.items():
            yield from _among(
                (key,), listed(getattr(effect, key, None) or ()), known, "rule" if key == "rules" else key
            )
        if not isinstance(effect, effects.Multiply | effects.Rescue):
            for key in ("by", "to", "per", "need"):
                if (amount := getattr(effect, key, None)) != "all" or not isinstance(effect, effects.Spend):
                    yield from self._amount((key,), amount, rule)

    def _stats(self, effect: Shaping) -> Iterator[Mistake]:
        system = self.book.system
        rolls = {"hit", "wound", *system.saves, *system.checks}
        by_verb: dict[type[Shaping], Collection[str]] = {
            **STATS_OF_VERB,
            effects.Reroll: rolls,
            effects.Rescue: system.checks,
            effects.Set: {*rolls, "dice", "ap", "strip"},
        }
        known = by_verb.get(type(effect), self.stats)
        if isinstance(effect, effects.Scale) and not effect.rules:
            known = ("dice", "strip")
        verb = type(effect).__name__.lower()
        yield from _among(("stat",), listed(effect.stat), known, f"stat for {verb} called")

    def _condition(self, condition: str) -> Iterator[Mistake]:
        try:
            found = clauses(condition)
        except ValueError as error:
            yield Mistake(("when",), str(error))
            return
        yield from _among(("when",), [clause.fact for clause in found], self.facts, "fact")
        if any(clause.fact == "distance" and not clause.compare for clause in found):
            yield Mistake(("when",), "compare the distance with a number, like `distance <= 6`")

    def _amount(self, path: Path, amount: object, rule: Rule) -> Iterator[Mistake]:
        if amount in ("X", "-X"):
            if rule.x in (None, "text"):
                yield Mistake(path, "this rule has no X; give it `x: number`")
        elif isinstance(amount, str):
            own = {fact for fact in self.scoped if not fact.startswith(("army", "fielded"))}
            yield from _among(path, [amount.removeprefix("-")], own, "number")
