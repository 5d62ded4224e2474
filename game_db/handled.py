"""The interactions that changed something, so that one delivered again acts once, even after a restart."""

import time

from sqlite_utils import Database

LIFETIME = 86_400  # seconds; Discord's own tokens last a quarter of an hour


class Handled:
    def __init__(self, db: Database) -> None:
        self._db = db

    def __contains__(self, interaction: int) -> bool:
        return bool(self._db.conn.execute("SELECT 1 FROM handled WHERE interaction = ?", [interaction]).fetchone())

    def add(self, interaction: int) -> None:
        self._db.execute("INSERT OR IGNORE INTO handled VALUES (?, ?)", [interaction, int(time.time())])

    def expire(self, now: float) -> None:
        self._db.execute("DELETE FROM handled WHERE at < ?", [now - LIFETIME])
