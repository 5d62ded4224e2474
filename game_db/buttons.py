"""What buttons will do, when that is too long for Discord to hold. Unlike a journal, this may be lost without harm."""

import secrets
import time
from collections.abc import Sequence
from pathlib import Path

from sqlite_utils import Database, Migrations

LIFETIME_DAYS = 30

migrations = Migrations("buttons")


@migrations()
def m001_buttons(db: Database) -> None:
    columns = {"batch": str, "place": int, "channel": int, "expires": int, "action": bytes}
    db.table("buttons").create(columns, pk=("batch", "place")).create_index(["expires"])


class Buttons:
    """One message's stored actions make a batch. Belongs to the thread that made it."""

    def __init__(self, path: Path) -> None:
        self._db = Database(path)
        self._db.enable_wal()
        self._db.execute("PRAGMA synchronous = NORMAL")
        migrations.apply(self._db)

    def close(self) -> None:
        self._db.close()

    def keep(self, channel: int, actions: Sequence[bytes]) -> str:
        batch, now = secrets.token_urlsafe(12), int(time.time())
        rows = [(batch, place, channel, now + LIFETIME_DAYS * 86_400, action) for place, action in enumerate(actions)]
        with self._db.atomic():
            self._db.conn.execute("DELETE FROM buttons WHERE expires < ?", [now])
            self._db.conn.executemany("INSERT INTO buttons VALUES (?, ?, ?, ?, ?)", rows)
        return batch

    def find(self, channel: int, batch: str, place: int) -> bytes | None:
        query = "SELECT action FROM buttons WHERE batch = ? AND place = ? AND channel = ? AND expires >= ?"
        row = self._db.conn.execute(query, [batch, place, channel, int(time.time())]).fetchone()
        return bytes(row[0]) if row else None

    def forget(self, batch: str) -> None:
        with self._db.atomic():
            self._db.conn.execute("DELETE FROM buttons WHERE batch = ?", [batch])
