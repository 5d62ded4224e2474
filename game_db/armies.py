"""Each player's saved armies."""

from typing import NamedTuple

from msgspec.json import decode, encode
from sqlite_utils import Database

from referee.game.datasheet import Ability, Datasheet


class Army(NamedTuple):
    name: str
    system: str
    units: list[Datasheet]
    abilities: tuple[Ability, ...]  # of the army as a whole


class Armies:
    def __init__(self, db: Database) -> None:
        self._db = db

    def listed(self, player: int) -> dict[str, tuple[str, int]]:
        """Each army's system and number of units, by name."""
        query = "SELECT name, system, json_array_length(units) FROM armies WHERE player = ? ORDER BY name"
        return {name: (system, size) for name, system, size in self._db.conn.execute(query, [player])}

    def get(self, player: int, name: str) -> Army:
        query = "SELECT system, units, abilities FROM armies WHERE player = ? AND name = ?"
        system, units, abilities = self._db.conn.execute(query, [player, name]).fetchone()
        return Army(name, system, decode(units, type=list[Datasheet]), decode(abilities, type=tuple[Ability, ...]))

    def save(self, player: int, army: Army) -> None:
        row = [player, army.name, army.system, encode(army.units).decode(), encode(army.abilities).decode()]
        self._db.execute("INSERT OR REPLACE INTO armies VALUES (?, ?, ?, ?, ?)", row)

    def remove(self, player: int, name: str) -> None:
        self._db.execute("DELETE FROM armies WHERE player = ? AND name = ?", [player, name])
