"""Where every face comes from: the real table first, then a cryptographic source."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct

from referee.dice.seeds import Entropy, Seeded
from referee.markup import code, counted, shortened
from referee.refusal import Refusal


class Throw(Struct, omit_defaults=True):
    """All the dice of one size that one step used.

    The first `table` of them were real dice, and the first `kept` came from the roll that this one rescores.
    """

    step: str
    sides: int
    faces: list[int]
    table: int = 0
    kept: int = 0

    @property
    def by_bot(self) -> list[int]:
        return self.faces[max(self.table, self.kept) :]


def read_faces(text: str) -> list[int]:
    words = re.findall(r"[^\s,;]+", text)
    for word in words:
        if not (word.isdecimal() and len(word) < 8):
            raise Refusal(f"{code(shortened(word, 20))} is not a die's face. Type faces like {code('1 2 5 5')}.")
    return [int(word) for word in words]


class Cup:
    """The dice of one command. `kept` holds earlier rolls' throws, which each step uses up before any new die."""

    def __init__(self, entropy: Entropy | Seeded, table: Sequence[int] = (), kept: Iterable[Throw] = ()) -> None:
        self._entropy = entropy
        self._table = table
        self._table_used = 0
        self._kept = {(throw.step, throw.sides): throw for throw in sorted(kept, key=lambda throw: len(throw.faces))}
        self._thrown: dict[tuple[str, int], Throw] = {}

    def roll(self, count: int, sides: int = 6, step: str = "") -> list[int]:
        if not count:
            return []
        throw = self._thrown.setdefault((step, sides), Throw(step, sides, []))
        if kept := self._kept.get((step, sides)):
            faces = kept.faces[len(throw.faces) :][:count]
            throw.table = min(kept.table, len(throw.faces) + count)
            throw.kept += len(faces)
        else:
            faces = self._from_table(count, sides) if self._table else []
            throw.table += len(faces)
        entropy = self._entropy.stream(step, sides) if isinstance(self._entropy, Seeded) else self._entropy
        faces += fair_faces(entropy, count - len(faces), sides)
        throw.faces += faces
        return faces

    def close(self) -> list[Throw]:
        """Everything thrown. Spare table dice mean that the player expected another roll, so they are refused."""
        if spare := self._table[self._table_used :]:
            raise Refusal(
                f"You gave {counted(len(self._table), 'face')}, but this uses {self._table_used}. "
                f"Spare: {code(shortened(' '.join(map(str, spare)), 60))}. Give faces in the order they are thrown."
            )
        return list(self._thrown.values())

    def _from_table(self, count: int, sides: int) -> list[int]:
        faces = list(self._table[self._table_used : self._table_used + count])
        self._table_used += len(faces)
        for face in faces:
            if not 1 <= face <= sides:
                raise Refusal(f"A D{sides} cannot show {face}. Type each face from 1 to {sides}, with spaces between.")
        return faces


def fair_faces(entropy: Entropy, count: int, sides: int) -> list[int]:
    # Values past the last whole multiple of `sides` would favour low faces, so they are drawn again.
    width = 1 if sides <= 256 else 4
    fair = 256**width // sides * sides
    faces: list[int] = []
    while missing := count - len(faces):
        drawn = entropy(missing * width)
        values = drawn if width == 1 else (int.from_bytes(drawn[at : at + 4]) for at in range(0, len(drawn), 4))
        faces += [value % sides + 1 for value in values if value < fair]
    return faces
