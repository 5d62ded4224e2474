"""The SQLite index of every library's entries. The texts stay here until a reply needs one."""

from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec
from sqlite_utils import Database, Migrations

from referee.markup import BOLD, plain
from rules_db.entries import Entry, Heading
from rules_db.names import Label, Names, labels_of
from rules_db.spelling import words_of

SNIPPET_WORDS = 16

migrations = Migrations("rules")


@migrations()
def m001_libraries(db: Database) -> None:
    # Labels and vocabulary are one value each, because a library's names are only ever loaded whole.
    db.table("libraries").create(
        {"id": str, "name": str, "bundled": bool, "digest": str, "labels": bytes, "vocabulary": str}, pk="id"
    )
    entries = db.table("entries")
    entries.create(
        {"id": int, "library": str, "name": str, "text": str, "entry": bytes},
        pk="id",
        foreign_keys=[("library", "libraries", "id")],
    )
    entries.create_index(["library", "name"])
    # No triggers: indexing a whole library in one statement is several times quicker than row by row.
    entries.enable_fts(["name", "text"], tokenize="porter unicode61")


class Mention(NamedTuple):
    heading: Heading
    snippet: str  # with the matches in bold


class Index:
    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._db = Database(path)
        self._db.enable_wal()
        self._db.execute("PRAGMA foreign_keys = ON")
        migrations.apply(self._db)

    def close(self) -> None:
        self._db.close()

    def bundled(self) -> list[str]:
        return [library for (library,) in self._db.execute("SELECT id FROM libraries WHERE bundled")]

    def store(self, library: str, name: str, entries: Sequence[Entry], *, bundled: bool) -> None:
        """Replaces a library, all or nothing. One that has not changed is left alone."""
        labels = msgspec.msgpack.encode(list(dict.fromkeys(label for entry in entries for label in labels_of(entry))))
        digest = sha256(labels + msgspec.msgpack.encode([name, entries])).hexdigest()
        if self._db.table("libraries").count_where("id = ? AND digest = ?", [library, digest]):
            return
        rows = [(library, entry.name, plain(entry.full_text), msgspec.msgpack.encode(entry)) for entry in entries]
        vocabulary = " ".join(set(words_of(" ".join({token for _, _, text, _ in rows for token in text.split()}))))
        with self._db.atomic():
            self.remove(library)
            self._db.table("libraries").insert(
                {
                    "id": library,
                    "name": name,
                    "bundled": bundled,
                    "digest": digest,
                    "labels": labels,
                    "vocabulary": vocabulary,
                }
            )
            self._db.conn.executemany("INSERT INTO entries (library, name, text, entry) VALUES (?, ?, ?, ?)", rows)
            self._db.execute(
                "INSERT INTO entries_fts (rowid, name, text) SELECT id, name, text FROM entries WHERE library = ?",
                [library],
            )

    def remove(self, library: str) -> None:
        with self._db.atomic():
            self._db.execute(
                """
                INSERT INTO entries_fts (entries_fts, rowid, name, text)
                SELECT 'delete', id, name, text FROM entries WHERE library = ?
                """,
                [library],
            )
            self._db.execute("DELETE FROM entries WHERE library = ?", [library])
            self._db.execute("DELETE FROM libraries WHERE id = ?", [library])

    def names(self, library: str) -> Names:
        sql = "SELECT labels, vocabulary FROM libraries WHERE id = ?"
        labels, vocabulary = self._db.execute(sql, [library]).fetchone()
        return Names(msgspec.msgpack.decode(labels, type=list[Label]), vocabulary)

    def entry(self, heading: Heading) -> Entry:
        """The first text stored under that name."""
        sql = "SELECT entry FROM entries WHERE library = ? AND name = ? ORDER BY id"
        (entry,) = self._db.execute(sql, [heading.library, heading.name]).fetchone()
        return msgspec.msgpack.decode(entry, type=Entry)

    def search(self, words: Sequence[str], libraries: Sequence[str], home: str | None, most: int) -> list[Mention]:
        """Each name whose text has all the words, once. Words must be letters and digits only."""
        # The phrase adds no match, but ranks a text higher when it has the words side by side.
        expression = '"{}" OR ("{}")'.format(" ".join(words), '" "'.join(dict.fromkeys(words)))
        ranked = self._db.execute(
            """
            SELECT entries.id, min(rank) AS best FROM entries_fts CROSS JOIN entries ON entries.id = entries_fts.rowid
            WHERE entries_fts MATCH ? AND rank MATCH 'bm25(3, 1)' AND library IN (SELECT value FROM json_each(?))
            GROUP BY library, entries.name ORDER BY library IS NOT ?, best LIMIT ?
            """,
            [expression, msgspec.json.encode(libraries).decode(), home, most],
        )
        return [self._mention(row, expression) for row, _ in ranked.fetchall()]

    def _mention(self, row: int, expression: str) -> Mention:
        library, stored, snippet = self._db.execute(
            """
            SELECT library, entry, snippet(entries_fts, 1, :bold, :bold, '…', :words)
            FROM entries_fts CROSS JOIN entries ON entries.id = entries_fts.rowid
            WHERE entries_fts MATCH :expression AND entries_fts.rowid = :row
            """,
            {"bold": BOLD, "words": SNIPPET_WORDS, "expression": expression, "row": row},
        ).fetchone()
        entry = msgspec.msgpack.decode(stored, type=Entry)
        return Mention(Heading(library, entry.name, _section_quoted(entry, snippet)), " ".join(snippet.split()))


def _section_quoted(entry: Entry, snippet: str) -> str:
    line = next((plain(line).strip("…") for line in snippet.splitlines() if BOLD in line), "")
    return "" if line in entry.text else next((part.name for part in entry.sections if line in part.text), "")
