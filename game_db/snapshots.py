"""All that a journal adds up to, saved now and then so that a long game opens as quickly as a short one."""

from collections.abc import Sequence

from msgspec import Struct

from referee.game.journal import Entry, folded
from referee.game.state import Table

FACES = range(1, 7)


class Tally(Struct, frozen=True):
    """One player's D6s. Undone rolls were still rolled, so they count."""

    name: str
    faces: tuple[int, ...] = (0,) * len(FACES)  # how many of each
    real: int = 0  # how many were table dice


class Snapshot(Struct, frozen=True):
    table: Table = Table()
    tallies: dict[int, Tally] = {}

    def after(self, entries: Sequence[Entry]) -> "Snapshot":
        tallies = dict(self.tallies)
        for entry in entries:
            if throws := [throw for throw in entry.throws if throw.sides == len(FACES)]:
                was = tallies.get(entry.player, Tally(""))
                thrown = [face for throw in throws for face in throw.faces[throw.kept :]]
                faces = tuple(count + thrown.count(face) for face, count in enumerate(was.faces, 1))
                real = sum(max(0, throw.table - throw.kept) for throw in throws)
                tallies[entry.player] = Tally(entry.name, faces, was.real + real)
        return Snapshot(folded(self.table, entries), tallies)
