"""Units, in words."""

from referee.game.state import HIDDEN, Counter, Status, Unit
from referee.lines.profile import echo
from referee.markup import bold, code, counted
from referee.rules.rulebook import Rulebook

MOST_PIPS = 6


def summary(unit: Unit, pips: bool = False) -> str:
    """Counters, statuses and waiting saves on one line."""
    counters = [
        counter_line(unit, key) + (_pips(counter) if pips and key != "models" else "")
        for key, counter in unit.counters.items()
    ]
    waiting = [bold(f"{counted(sum(pending.saves), 'save')} to roll") for pending in unit.pending.values()]
    statuses = [_status(status) for key, status in unit.statuses.items() if not key.startswith(HIDDEN)]
    return " · ".join([*counters, *statuses, *waiting])


def counter_line(unit: Unit, key: str) -> str:
    is_each_models = ":" in key and "models" in unit.counters
    return f"{unit.counter_name(key)} {unit.counters[key]}" + (" per model" if is_each_models else "")


def description(unit: Unit, book: Rulebook) -> list[str]:
    weapons = [f"{bold(weapon.name)}: {code(echo(weapon.profile, book))}" for weapon in unit.weapons.values()]
    profile, abilities = echo(unit.profile, book), ", ".join(ability.name for ability in unit.abilities.values())
    return [line for line in (profile and code(profile), summary(unit), *weapons, abilities) if line]


def _pips(counter: Counter) -> str:
    if not counter.max or not 1 < counter.max <= MOST_PIPS:
        return ""
    return f" {'●' * counter.value}{'○' * (counter.max - counter.value)}"


def _status(status: Status) -> str:
    return bold(status.name) + ("" if status.x is None else f" {status.x}")
