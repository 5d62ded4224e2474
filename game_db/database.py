"""Opens the database that holds everything that players did."""

from pathlib import Path

from sqlite_utils import Database

from game_db.migrations import migrations


def open_database(path: Path) -> Database:
    db = Database(path)
    db.enable_wal()
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA foreign_keys = ON")
    migrations.apply(db)
    return db
