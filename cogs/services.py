"""Everything that outlives a command."""

from collections import OrderedDict
from pathlib import Path
from typing import NamedTuple

from game_db.armies import Armies
from game_db.buttons import Buttons
from game_db.campaigns import Campaigns
from game_db.database import open_database
from game_db.games import Games
from game_db.sealed import SealedOrders
from referee.dice.cup import Throw
from referee.dice.seeds import Entropy
from rules_db.library import Library
from rules_db.packs import bundled_packs, rulebooks


class LastRoll(NamedTuple):
    command: str
    line: dict[str, str]
    throws: list[Throw]
    private: bool = False


class Services:
    """Belongs to the thread that made it."""

    def __init__(self, data: Path, entropy: Entropy) -> None:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        packs = bundled_packs()
        books = rulebooks(packs)
        self.data, self.entropy = data, entropy
        self.rulebooks = {pack.id: books[pack.id] for pack in packs if pack.system}
        self.library = Library(data / "rules.db", packs)
        self.buttons = Buttons(data / "buttons.db")
        self.db = db = open_database(data / "games.db")
        self.games, self.sealed, self.armies, self.campaigns = Games(db), SealedOrders(db), Armies(db), Campaigns(db)
        self.unlogged_rolls: OrderedDict[tuple[int, ...], LastRoll] = OrderedDict()

    def close(self) -> None:
        for store in (self.library, self.db, self.buttons):
            store.close()
