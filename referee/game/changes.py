"""The difference between two tables: how it is found, applied, reversed and told."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from referee.game.state import HIDDEN, Clock, Counter, Pending, Seat, Status, Table, Text, Unit, Weapon
from referee.markup import bold
from referee.rules.rulebook import Rulebook

Part = Literal["clock", "unit", "seat", "weapons", "counters", "statuses", "abilities", "pending"]
Piece = Clock | Unit | Seat | Weapon | Counter | Status | Text | Pending | None
INSIDE_UNITS: tuple[Part, ...] = ("weapons", "counters", "statuses", "abilities", "pending")


class Change(Struct, frozen=True, omit_defaults=True):
    part: Part
    unit: str = ""
    key: str = ""
    before: Piece = None
    after: Piece = None

    def overlaps(self, other: "Change") -> bool:
        return self.unit == other.unit and (
            "unit" in (self.part, other.part) or (self.part, self.key) == (other.part, other.key)
        )


def difference(before: Table, after: Table) -> list[Change]:
    changes = [Change("clock", before=before.clock, after=after.clock)] if before.clock != after.clock else []
    for id, old, new in _differing(before.units, after.units):
        if not (old and new):
            changes.append(Change("unit", id, before=old, after=new))
            continue
        if (old.player, old.name) != (new.player, new.name):
            changes.append(Change("seat", id, before=Seat(old.player, old.name), after=Seat(new.player, new.name)))
        for part in INSIDE_UNITS:
            changes += [Change(part, id, *each) for each in _differing(getattr(old, part), getattr(new, part))]
    return changes


def applied(table: Table, changes: Iterable[Change]) -> Table:
    clock, units = table.clock, dict(table.units)
    for change in changes:
        if isinstance(change.after, Clock):
            clock = change.after
        elif isinstance(change.after, Seat):
            units[change.unit] = replace(units[change.unit], player=change.after.player, name=change.after.name)
        elif change.part == "unit":
            _put(units, change.unit, change.after)
        else:
            pieces = dict(getattr(units[change.unit], change.part))
            _put(pieces, change.key, change.after)
            units[change.unit] = replace(units[change.unit], **{change.part: pieces})
    return Table(clock, units, table.entries)


def reversed_changes(changes: list[Change]) -> list[Change]:
    return [replace(change, before=change.after, after=change.before) for change in reversed(changes)]


def told(before: Table, after: Table, book: Rulebook) -> list[str]:
    """Every change as `before → after`, one line for each unit, or for all that changed alike."""
    lines = []
    by_unit: dict[str, list[str]] = {}
    for change in difference(before, after):
        if change.part == "clock":
            lines.append(f"{clock_name(before.clock, book)} → {clock_name(after.clock, book)}")
        elif text := _told(change, before, after):
            by_unit.setdefault(change.unit, []).append(text)
    units = before.units | after.units
    alike: dict[str, list[str]] = {}
    for id, texts in by_unit.items():
        alike.setdefault(", ".join(texts), []).append(units[id].name)
    return lines + [f"{bold(', '.join(names))}: {text}" for text, names in alike.items()]


def clock_name(clock: Clock, book: Rulebook) -> str:
    if not clock.running:
        return "Game over" if clock.phase else "No game"
    phases = book.system.phases
    return f"Round {clock.round}" + (f", {phases.get(clock.phase, clock.phase)} phase" if len(phases) > 1 else "")


def _told(change: Change, before: Table, after: Table) -> str:
    match change.before, change.after:
        case (Unit() as unit, None) | (None, Unit() as unit):
            states = ["not playing", "playing"] if unit.is_army else ["not tracked", "tracked"]
            return " → ".join(states if change.after else reversed(states))
        case Counter() as old, Counter() as new:
            values = f"{old.value} → {new.value}" if old.max == new.max else f"{old} → {new}"
            return f"{after.units[change.unit].counter_name(change.key)} {values}"
        case None, Counter() as new:
            return f"{after.units[change.unit].counter_name(change.key)} {0 if new.max is None else 'none'} → {new}"
        case Counter() as old, None:
            return f"{before.units[change.unit].counter_name(change.key)} {old} → none"
        case (Status() as status, _) | (_, Status() as status):
            was, now = _state(change.before), _state(change.after)
            return f"{status.name} {was} → {now}" if was != now and not change.key.startswith(HIDDEN) else ""
        case Seat() as old_seat, Seat() as new_seat:
            return f"played by {old_seat.name} → {new_seat.name}"
        case (Pending(), _) | (_, Pending()):
            owed = (sum(piece.saves) if isinstance(piece, Pending) else 0 for piece in (change.before, change.after))
            return "Saves to roll {} → {}".format(*owed)
        case Weapon() as weapon, Weapon():
            return f"{weapon.name} old profile → new profile"
        case (Weapon() as weapon, _) | (_, Weapon() as weapon):
            return f"{weapon.name} {'not carried → carried' if change.after else 'carried → not carried'}"
    return ""


def _state(status: Piece) -> str:
    return "off" if not isinstance(status, Status) else "on" if status.x is None else str(status.x)


def _differing(before: Mapping[str, Any], after: Mapping[str, Any]) -> Iterator[tuple[str, Any, Any]]:
    for key in {**before, **after}:
        old, new = before.get(key), after.get(key)
        if old is not new and old != new:
            yield key, old, new


def _put(pieces: dict[str, Any], key: str, piece: Piece) -> None:
    if piece is None:
        del pieces[key]
    else:
        pieces[key] = piece
