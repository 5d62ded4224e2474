"""Games and their journals, on disk before anyone is told."""

import time
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple

import msgspec
from sqlite_utils import Database

from referee.attack.scene import Settings
from referee.game.journal import Entry, folded
from referee.game.state import Table

TABLES_IN_MEMORY = 2_000
_decode = msgspec.json.Decoder(Entry).decode
_UNDONE = "EXISTS (SELECT 1 FROM entries AS undo WHERE undo.game = entries.game AND undo.undoes = entries.number)"


class Game(NamedTuple):
    id: int
    system: str
    name: str
    seed: bytes
    campaign: int | None
    table: Table


class Logged(NamedTuple):
    entry: Entry
    undone: bool
    interaction: int
    at: int

    @property
    def stands(self) -> bool:
        """Whether it still shapes the table: it is neither undone, nor an undo itself."""
        return not self.undone and self.entry.undoes is None


class Games:
    def __init__(self, db: Database) -> None:
        self._db, self._sql = db, db.conn.execute
        self._tables: OrderedDict[int, Table] = OrderedDict()

    def latest(self, channel: int) -> Game | None:
        """The channel's newest game, running or over."""
        return next(self._games("channel = ? ORDER BY id DESC LIMIT 1", channel), None)

    def of_campaign(self, campaign: int) -> list[Game]:
        return list(self._games("campaign = ? ORDER BY id", campaign))

    def start(self, guild: int | None, channel: int, game: Game, first: Entry, interaction: int) -> int:
        with self._db.atomic():
            query = "INSERT INTO games (guild, channel, system, name, seed, campaign) VALUES (?, ?, ?, ?, ?, ?)"
            id = self._sql(query, [guild, channel, game.system, game.name, game.seed, game.campaign]).lastrowid or 0
            self.append(id, first, interaction)
        return id

    def append(self, game: int, entry: Entry, interaction: int, new_seed: bytes | None = None) -> None:
        row = [game, entry.number, int(time.time()), interaction, entry.undoes, msgspec.json.encode(entry).decode()]
        with self._db.atomic():
            self._sql("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)", row)
            if new_seed:
                self._sql("UPDATE games SET seed = ? WHERE id = ?", [new_seed, game])

    def has_recorded(self, interaction: int) -> bool:
        return bool(self._sql("SELECT 1 FROM entries WHERE interaction = ?", [interaction]).fetchone())

    def newest_first(self, game: int, oldest: int = 1, newest: int | None = None) -> Iterator[Logged]:
        query = f"""SELECT entry, {_UNDONE}, interaction, at FROM entries
            WHERE game = ? AND number BETWEEN ? AND ? ORDER BY number DESC"""
        with closing(self._sql(query, [game, oldest, newest or 2**62])) as rows:
            for entry, undone, interaction, at in rows:
                yield Logged(_decode(entry), bool(undone), interaction, at)

    def standing(self, game: int, oldest: int = 1) -> Iterator[Entry]:
        return (logged.entry for logged in self.newest_first(game, oldest) if logged.stands)

    def entry(self, game: int, number: int) -> Logged | None:
        return next(self.newest_first(game, number, number), None)

    def settings(self, channel: int) -> Settings:
        row = self._sql("SELECT defense_step, naturals FROM settings WHERE channel = ?", [channel]).fetchone()
        return Settings(row[0], bool(row[1])) if row else Settings()

    def save_settings(self, guild: int | None, channel: int, settings: Settings) -> None:
        self._db.table("settings").upsert({"channel": channel, "guild": guild, **settings._asdict()}, pk="channel")

    def _games(self, where: str, value: int) -> Iterator[Game]:
        rows = self._sql(f"SELECT id, system, name, seed, campaign FROM games WHERE {where}", [value]).fetchall()
        return (Game(id, system, name, seed, campaign, self._table(id)) for id, system, name, seed, campaign in rows)

    def _table(self, game: int) -> Table:
        """Only entries read back from disk reach the remembered table, so it cannot run ahead of a failed write."""
        table = self._tables.pop(game, Table())
        rows = self._sql(
            "SELECT entry FROM entries WHERE game = ? AND number > ? ORDER BY number", [game, table.entries]
        )
        self._tables[game] = table = folded(table, [_decode(entry) for (entry,) in rows])
        if len(self._tables) > TABLES_IN_MEMORY:
            self._tables.popitem(last=False)
        return table
