"""The numbered steps that build the games' database. A released step is never edited: add the next one."""

from sqlite_utils import Database, Migrations

migrations = Migrations("games")


@migrations()
def m001_games_entries_settings(db: Database) -> None:
    for statement in (
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            guild INTEGER,
            channel INTEGER NOT NULL,
            system TEXT NOT NULL,
            name TEXT NOT NULL
        )""",
        "CREATE INDEX games_by_channel ON games (channel, id)",
        """CREATE TABLE entries (
            game INTEGER NOT NULL REFERENCES games (id),
            number INTEGER NOT NULL,
            at INTEGER NOT NULL,
            interaction INTEGER UNIQUE,
            undoes INTEGER,
            entry TEXT NOT NULL,
            PRIMARY KEY (game, number)
        )""",
        "CREATE UNIQUE INDEX entries_undone ON entries (game, undoes) WHERE undoes IS NOT NULL",
        """CREATE TABLE settings (
            channel INTEGER PRIMARY KEY,
            guild INTEGER,
            defense_step INTEGER,
            naturals INTEGER NOT NULL
        )""",
    ):
        db.execute(statement)
