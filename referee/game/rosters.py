"""Whole armies, onto the table and back onto paper."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from referee.game.changes import told as told_between
from referee.game.datasheet import Ability, Datasheet
from referee.game.draft import Draft
from referee.game.state import Unit
from referee.game.units import enlist, grant
from referee.lines.profile import Profile, echo
from referee.markup import bold, counted
from referee.refusal import Refusal
from referee.rules.rulebook import Rulebook


def field(draft: Draft, sheets: Sequence[Datasheet], abilities: Iterable[Ability]) -> None:
    if is_fielded(draft, sheets):
        draft.object("These units are already on the table, and would be there twice.")
    grant(draft, draft.army, abilities)
    for sheet in sheets:
        try:
            enlist(draft, sheet, draft.army)
        except Refusal as refusal:
            raise Refusal(f"{sheet.name} cannot join a game of {draft.book.name}. {refusal}") from None


def is_fielded(draft: Draft, sheets: Sequence[Datasheet]) -> bool:
    return {sheet.name for sheet in sheets} <= {unit.name for unit in draft.table.troops(draft.army)}


def told(draft: Draft) -> list[str]:
    """One line for all the new units, where each would otherwise have its own."""
    before, after = draft.before, draft.after
    others = replace(after, units={id: unit for id, unit in after.units.items() if id in before.units})
    sizes = (len(table.troops(draft.army)) for table in (before, after))
    return [
        f"{bold(draft[draft.army].name)}: Units {' → '.join(map(str, sizes))}",
        *told_between(before, others, draft.book),
    ]


def roll_call(sheets: Sequence[Datasheet]) -> str:
    names = Counter(
        sheet.name + (f" ({counted(sheet.losses, 'wound')} lost)" if sheet.losses else "") for sheet in sheets
    )
    return ", ".join(name if count == 1 else f"{count} × {name}" for name, count in names.items())


def datasheet_of(unit: Unit, book: Rulebook) -> Datasheet:
    profile, health, wounds = unit.profile, unit.health, unit.counters.get("wounds")
    full = (wounds.max or wounds.value) if wounds else 0
    if health and full:  # they may have been set by hand
        models = {"models": full // health.per_model} if "models" in unit.counters else {}
        profile |= Profile({"w": health.per_model, **models})
    weapons = {weapon.name: echo(weapon.profile, book) for weapon in unit.weapons.values()}
    left = 0 if unit.is_lost(book) else wounds.value if wounds else 1
    losses = max(0, (full or 1) - left)
    counters = {own.name: own.value for key, own in unit.counters.items() if own.max is None and key != "wounds"}
    statuses = tuple(status.name for id, status in unit.statuses.items() if id not in book.rules)
    return Datasheet(unit.name, echo(profile, book), weapons, abilities_of(unit, book), losses, counters, statuses)


def abilities_of(unit: Unit, book: Rulebook) -> tuple[Ability, ...]:
    """Its rule texts, and each limited counter that its profile would not bring back."""
    from_rules = {key for id in book.with_grants(unit.profile.terms) for key in book.rules[id].counters}
    found = {key: Ability(text.name, text.text) for key, text in unit.abilities.items()}
    for key, counter in unit.counters.items():
        if counter.max and ":" not in key and key not in ("wounds", "models", *from_rules):
            found[key] = replace(found.get(key, Ability(counter.name)), uses=counter.max, refill=counter.refill)
    return tuple(found.values())
