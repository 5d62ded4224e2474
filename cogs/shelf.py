"""The rules that one channel can see."""

from dataclasses import dataclass
from typing import Literal

from referee.game.datasheet import Datasheet
from referee.names import EXACT, FORGIVING, matching
from referee.rules.rulebook import Rulebook
from rules_db.library import Library


@dataclass
class Shelf:
    library: Library
    bundled: dict[str, Rulebook]
    owner: int  # the server or, in a DM, the user
    channel: int
    system: str | None  # that of the channel's game

    @property
    def rulebooks(self) -> dict[str, Rulebook]:
        """Every system that can be played here, by id. With no game, the first that understands a line is used."""
        return self.bundled

    def rulebook(self, system: str) -> Rulebook:
        return self.rulebooks[system]

    def datasheet(self, book: Rulebook, kind: Literal["unit", "weapon"], name: str) -> Datasheet | None:
        """A library's unit or weapon. A weapon's line is the datasheet's `profile`."""
        sheets = {
            own: Datasheet(rule.name, rule.profile)
            for rule in book.rules.values()
            if rule.profile and kind == "unit"
            for own in (rule.name, *rule.aliases)
        }
        found = [sheets[own] for own in matching(name, sheets, (*EXACT, FORGIVING[-1]))]
        return found[0] if found and found.count(found[0]) == len(found) else None

    def datasheet_names(self, kind: Literal["unit", "weapon"], typed: str) -> list[str]:
        """For autocomplete."""
        rules = (rule for book in self.rulebooks.values() for rule in book.rules.values())
        return matching(typed, [rule.name for rule in rules if rule.profile and kind == "unit"])
