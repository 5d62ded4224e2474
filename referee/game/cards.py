"""Units, in words."""

from referee.game.state import Counter, Status, Unit
from referee.lines.profile import echo
from referee.markup import bold, code, counted
from referee.rules.rulebook import Rulebook

MOST_PIPS = 8


def summary(unit: Unit, pips: bool = False) -> str:
    """Counters, statuses and waiting saves on one line."""
    counters = [
        f"{unit.counter_name(key)} {counter}"
        + (" per model" if ":" in key and "models" in unit.counters else "")
        + (_pips(counter) if pips and key != "models" else "")
        for key, counter in unit.counters.items()
    ]
    waiting = [bold(f"{counted(sum(pending.saves), 'save')} to roll") for pending in unit.pending.values()]
    return " · ".join([*counters, *map(_status, unit.statuses.values()), *waiting])


def description(unit: Unit, book: Rulebook) -> list[str]:
    weapons = [f"{bold(weapon.name)}: {code(echo(weapon.profile, book))}" for weapon in unit.weapons.values()]
    profile, abilities = echo(unit.profile, book), ", ".join(ability.name for ability in unit.abilities.values())
    return [line for line in (profile and code(profile), summary(unit), *weapons, abilities) if line]


def _pips(counter: Counter) -> str:
    if not counter.max or not 1 < counter.max <= MOST_PIPS:
        return ""
    return f" {'•' * counter.value}{'◦' * (counter.max - counter.value)}"


def _status(status: Status) -> str:
    return bold(status.name) + ("" if status.x is None else f" {status.x}")
