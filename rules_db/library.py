"""Look-up and search over the rule sets that a channel can see."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from referee import limits
from referee.markup import code, shortened
from referee.refusal import Refusal
from referee.rules.pack import Pack
from rules_db.entries import Entry, Heading, pack_entries
from rules_db.index import Index, Mention
from rules_db.matching import Match, Query
from rules_db.spelling import WORD

LIBRARIES_IN_MEMORY = 16
CHOICE_LENGTH = 100  # Discord cuts a longer label, and its game would be lost


class Scope(NamedTuple):
    """The libraries that a query runs over, as names by id, and the one that comes first."""

    libraries: dict[str, str]
    home: str | None = None

    def label(self, heading: Heading) -> str:
        """A heading with its game, for a list. Sent back as a query, it leads to the same heading."""
        game = f" · {self.libraries[heading.library]}"
        return shortened(heading.title, max(CHOICE_LENGTH - len(game), CHOICE_LENGTH // 2)) + game


class Library:
    """Belongs to the thread that made it."""

    def __init__(self, path: Path, packs: Sequence[Pack]) -> None:
        self._index = Index(path)
        self._names = lru_cache(LIBRARIES_IN_MEMORY)(self._index.names)
        self._bundled: dict[str, str] = {}
        by_id = {pack.id: pack for pack in packs}
        for pack in packs:
            if entries := list(pack_entries(pack, by_id)):
                self._index.store(pack.id, pack.name, entries, bundled=True)
                self._bundled[pack.id] = pack.name
        for dropped in self._index.bundled() - self._bundled.keys():
            self._index.remove(dropped)

    def close(self) -> None:
        self._index.close()

    def scope(self, system: str | None = None) -> Scope:
        return Scope(self._bundled, system)

    def entry(self, heading: Heading) -> Entry:
        return self._index.entry(heading)

    def find(self, text: str, scope: Scope) -> Match:
        """The rule that is meant, or choices, or nothing if the text is no rule's name."""
        _check(text, "/rule name:void shields")
        query = self._query(text, scope)
        match = query.match()
        if match.headings or (query.is_plain_words and self.search(text, scope, 1)):
            return match
        return Match(query.guesses())

    def complete(self, typed: str, scope: Scope) -> tuple[Heading, ...]:
        return self._query(typed[: limits.QUERY_LENGTH], scope).completions()

    def search(self, text: str, scope: Scope, most: int) -> list[Mention]:
        _check(text, "/search text:rout roll")
        return self._index.search(WORD.findall(text), list(scope.libraries), scope.home, most)

    def _query(self, text: str, scope: Scope) -> Query:
        """`legions: Scout` and `Scout · Legions Imperialis` look in that library alone."""
        text, libraries = text.strip(), list(scope.libraries)
        for library, name in scope.libraries.items():
            if (rest := text.removeprefix(f"{library}: ").removesuffix(f" · {name}")) != text:
                text, libraries = rest, [library]
                break
        return Query(text, {library: self._names(library) for library in libraries}, scope.home)


def _check(text: str, example: str) -> None:
    if len(text) > limits.QUERY_LENGTH:
        raise Refusal(f"That is over {limits.QUERY_LENGTH} characters. A few words are enough: {code(example)}")
    if not WORD.search(text):
        raise Refusal(f"There is no word to look for. Try {code(example)}")
