"""Games and their journals, on disk before anyone is told."""

import time
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import msgspec
from sqlite_utils import Database

from game_db.migrations import migrations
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
    table: Table


class Logged(NamedTuple):
    entry: Entry
    undone: bool


class Games:
    """Belongs to the thread that made it."""

    def __init__(self, path: Path) -> None:
        self._db = Database(path)
        self._db.enable_wal()
        self._db.execute("PRAGMA synchronous = FULL")
        self._db.execute("PRAGMA foreign_keys = ON")
        migrations.apply(self._db)
        self._sql = self._db.conn.execute
        self._tables: OrderedDict[int, Table] = OrderedDict()

    def close(self) -> None:
        self._db.close()

    def latest(self, channel: int) -> Game | None:
        """The channel's newest game, running or over."""
        query = "SELECT id, system, name FROM games WHERE channel = ? ORDER BY id DESC LIMIT 1"
        if not (row := self._sql(query, [channel]).fetchone()):
            return None
        id, system, name = row
        return Game(id, system, name, self._table(id))

    def start(
        self, guild: int | None, channel: int, system: str, name: str, first: Entry, interaction: int | None
    ) -> int:
        with self._db.atomic():
            query = "INSERT INTO games (guild, channel, system, name) VALUES (?, ?, ?, ?)"
            id = self._sql(query, [guild, channel, system, name]).lastrowid or 0
            self.append(id, first, interaction)
        return id

    def append(self, game: int, entry: Entry, interaction: int | None) -> None:
        row = [game, entry.number, int(time.time()), interaction, entry.undoes, msgspec.json.encode(entry).decode()]
        with self._db.atomic():
            self._sql(
                "INSERT INTO entries (game, number, at, interaction, undoes, entry) VALUES (?, ?, ?, ?, ?, ?)", row
            )

    def has_recorded(self, interaction: int) -> bool:
        return bool(self._sql("SELECT 1 FROM entries WHERE interaction = ?", [interaction]).fetchone())

    def newest_first(self, game: int, oldest: int = 1, newest: int | None = None) -> Iterator[Logged]:
        query = f"SELECT entry, {_UNDONE} FROM entries WHERE game = ? AND number BETWEEN ? AND ? ORDER BY number DESC"
        with closing(self._sql(query, [game, oldest, newest or 2**62])) as rows:
            for entry, undone in rows:
                yield Logged(_decode(entry), bool(undone))

    def standing(self, game: int, oldest: int = 1) -> Iterator[Entry]:
        """The entries that still shape the table, newest first: neither undone, nor undos themselves."""
        return (entry for entry, undone in self.newest_first(game, oldest) if not undone and entry.undoes is None)

    def entry(self, game: int, number: int) -> Logged | None:
        return next(self.newest_first(game, number, number), None)

    def settings(self, channel: int) -> Settings:
        row = self._sql("SELECT defense_step, naturals FROM settings WHERE channel = ?", [channel]).fetchone()
        return Settings(row[0], bool(row[1])) if row else Settings()

    def save_settings(self, guild: int | None, channel: int, settings: Settings) -> None:
        self._db.table("settings").upsert({"channel": channel, "guild": guild, **settings._asdict()}, pk="channel")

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
