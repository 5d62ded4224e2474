"""The systems that a server can play: the bundled ones as its packs change them, and one for each other library."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property, lru_cache

from msgspec.structs import replace

from referee.rules.pack import Pack
from referee.rules.rulebook import Rulebook
from rules_db.index import Index
from rules_db.packs import rulebooks
from rules_db.register import Volume

SERVERS_IN_MEMORY = 256


@dataclass(frozen=True)
class _Reminders:
    """The rule names of several libraries, which are loaded only once a line needs them."""

    index: Callable[[Volume], Index]
    own: Sequence[Volume]
    others: Sequence[Volume] = ()
    automated: frozenset[str] = frozenset()  # left to the system that knows them, if they are only in `others`

    def __contains__(self, name: object) -> bool:
        volumes = self.own if name in self.automated else (*self.own, *self.others)
        return any(name in self.index(volume).reminders for volume in volumes)


class Systems:
    def __init__(self, packs: Sequence[Pack], index: Callable[[Volume], Index]) -> None:
        self._books, self._index = rulebooks(packs), index
        self.bundled = {pack.id: self._books[pack.id] for pack in packs if pack.system}
        self.playable = lru_cache(SERVERS_IN_MEMORY)(self._playable)
        self.in_play = lru_cache(SERVERS_IN_MEMORY)(self._in_play)

    @cached_property
    def _automated(self) -> frozenset[str]:
        return frozenset(name for book in self._books.values() for name in book.vocabulary)

    def _in_play(self, book: Rulebook, volumes: tuple[Volume, ...]) -> Rulebook:
        """Once a game has settled the system, any library's rule is a reminder."""
        book = copy(book)
        book.reminders = _Reminders(self._index, volumes)
        return book

    def whole(self, pack: Pack) -> Rulebook:
        return Rulebook(pack, self._books[pack.extends or "core"])

    def _playable(self, volumes: tuple[Volume, ...]) -> dict[str, Rulebook]:
        books = {id: copy(book) for id, book in self.bundled.items()}
        # The host's come first, so that a server's own have the last word.
        packs = [(volume, self._index(volume).pack) for volume in sorted(volumes, key=lambda volume: volume.owner)]
        for volume, pack in packs:
            if pack and not pack.system:
                books |= {id: _overlaid(book, pack) for id, book in books.items() if volume.system in ("", id)}
        for volume, pack in packs:
            if volume.system:
                books[volume.system].aliases += (volume.name, volume.id)
            elif pack and pack.system:
                books[volume.id] = self.whole(pack)
            else:
                books[volume.id] = Rulebook(Pack(id=volume.id, name=volume.name), books["plain"])
        for id, book in books.items():
            own = [volume for volume in volumes if volume.game == id]
            book.reminders = _Reminders(self._index, own, volumes, self._automated)
        return books


def _overlaid(book: Rulebook, pack: Pack) -> Rulebook:
    return Rulebook(replace(pack, id=book.id, name=book.name, aliases=book.aliases), book)
