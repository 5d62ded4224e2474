"""Which servers have removed the bot, and since when."""

from collections.abc import Set

from sqlite_utils import Database

GRACE_DAYS = 30


class Servers:
    """One that never added the bot is not listed, so games that players' own installs keep there are safe."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def call_roll(self, present: Set[int], now: float) -> None:
        members = {guild for (guild,) in self._db.execute("SELECT guild FROM servers WHERE left_at IS NULL")}
        changed = [(guild, None if guild in present else int(now)) for guild in members ^ set(present)]
        with self._db.atomic():
            self._db.conn.executemany("REPLACE INTO servers VALUES (?, ?)", changed)

    def overdue(self, now: float) -> list[int]:
        """Players who carry on with their own installs put the day off."""
        query = """SELECT guild FROM servers WHERE left_at < ?1 AND NOT EXISTS (
            SELECT 1 FROM games JOIN entries ON game = id WHERE games.guild = servers.guild AND at >= ?1)"""
        return [guild for (guild,) in self._db.execute(query, [now - GRACE_DAYS * 86_400])]

    def erase(self, guild: int) -> None:
        with self._db.atomic():
            for table in ("games", "campaigns", "settings", "servers"):
                self._db.execute(f"DELETE FROM {table} WHERE guild = ?", [guild])
