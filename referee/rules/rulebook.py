"""A pack joined with those that it extends: everything that one game knows."""

from collections.abc import Iterable, Mapping

from referee.names import squashed
from referee.rules.conditions import clauses
from referee.rules.effects import Remind, Shaping, Timed, listed
from referee.rules.pack import Pack, Rule, SaveSpec, System

X = int | float | str | None
Terms = Mapping[str, X]  # the rules, stats and circumstances that something has, each with its value


class Rulebook:
    def __init__(self, pack: Pack, base: "Rulebook | None" = None) -> None:
        self.id, self.name, self.aliases = pack.id, pack.name, pack.aliases
        self.system: System = pack.system or (
            base.system if base else System(phases={"play": "Play"}, saves={"sv": SaveSpec(name="Save")})
        )
        self.rules: dict[str, Rule] = (base.rules if base else {}) | pack.rules
        self.always: Terms = {id: None for id, rule in self.rules.items() if rule.always}
        self.counter_rules = {counter: id for id, rule in self.rules.items() for counter in rule.counters}
        self.vocabulary: dict[str, list[str]] = {}
        for id, rule in self.rules.items():
            if rule.kind not in ("procedure", "profile"):
                for spelling in {squashed(name) for name in (rule.bare_name, *rule.aliases)}:
                    self.vocabulary.setdefault(spelling, []).append(id)
        self._consulted = {
            clause.subject
            for rule in self.rules.values()
            for effect in rule.effects
            for condition in effect.when
            for clause in clauses(condition)
            if not isinstance(effect, Remind)
        } | set(self.system.saves)

    def with_grants(self, terms: Terms) -> dict[str, X]:
        """The terms and all that they grant. One that a changed pack no longer has is left out."""
        found = {id: x for id, x in terms.items() if id in self.rules}
        waiting = list(found)
        for id in waiting:
            granted = [other for other in self.rules[id].grants if other not in found]
            found |= dict.fromkeys(granted)
            waiting += granted
        return found

    def joined(self, parts: Iterable[Terms]) -> dict[str, X]:
        """Each term once, with its last value, unless it is one whose copies add up."""
        found: dict[str, X] = {}
        for terms in parts:
            for id, x in terms.items():
                if id in found and id in self.rules and self.rules[id].stacks:
                    x = int(found[id] or 1) + int(x or 1)
                found[id] = found.get(id) if x is None else x
        return found

    def label(self, id: str, x: X = None) -> str:
        """A term as the echo and the stack show it."""
        if not (rule := self.rules.get(id)):
            return id
        if x is None:
            return rule.bare_name
        value = x if isinstance(x, str) else _FORMATS.get(rule.x, "{}").format(x).replace("+0", "0")
        return f"{rule.bare_name} ({value})" if rule.name.endswith("(X)") else f"{rule.bare_name} {value}"

    def is_reminder(self, id: str) -> bool:
        rule = self.rules[id]
        applied = any(not isinstance(effect, Remind) for effect in rule.effects)
        granting = any(not self.is_reminder(other) for other in rule.grants if not self.rules[other].grants)
        return rule.kind in ("unit", "weapon") and not (applied or granting or rule.counters or id in self._consulted)

    def automation(self, id: str) -> str:
        """What the bot does with a rule: the pack's own sentence, or else one drawn from its effects."""
        rule = self.rules[id]
        if rule.bot:
            return rule.bot
        if self.is_reminder(id):
            return "Not automated. A roll that involves it names it as a reminder."
        if rule.kind == "procedure":
            return ""
        moments = {at for effect in rule.effects if isinstance(effect, Timed) for at in listed(effect.at)}
        shapes = id in self._consulted or any(isinstance(effect, Shaping) for effect in rule.effects)
        sentences = {
            "Applied to the rolls and odds that it bears on.": shapes or bool(rule.grants),
            f"Tracks {' and '.join(counter.name for counter in rule.counters.values())}.": bool(rule.counters),
            "Activate it with /use.": "use" in moments,
            "In a game, it acts on the table by itself.": bool(moments - {"use"}),
        }
        return " ".join(sentence for sentence, true in sentences.items() if true)


_FORMATS: dict[str | None, str] = {"score": "{}+", "signed": "{:+}", "inches": '{:g}"', "range": '{:g}"'}
