"""A game's table. These values are stored in journals, so a field is never renamed or given a new meaning."""

from typing import Literal

from msgspec import Struct

from referee.attack.plan import Health
from referee.lines.profile import Profile
from referee.rules.rulebook import Rulebook, X

HIDDEN = "#"  # starts the key of a status that the bot keeps for itself, which no typed name does


class Piece(Struct, frozen=True, omit_defaults=True, tag=str.lower):
    """One thing that a change can replace."""


class Clock(Piece, frozen=True):
    round: int = 0
    phase: str = ""
    running: bool = False

    @property
    def stamp(self) -> str:
        """What a Next button was made for, so that two taps advance the game once."""
        return f"{self.round} {self.phase}"


class Counter(Piece, frozen=True):
    name: str
    value: int
    max: int | None = None
    refill: Literal["round", "phase"] | None = None

    def __str__(self) -> str:
        return f"{self.value}" if self.max is None else f"{self.value}/{self.max}"


class Status(Piece, frozen=True):
    name: str
    x: X = None
    met: str | None = None  # the enemy whose activation it is waiting out


class Weapon(Piece, frozen=True):
    name: str
    profile: Profile


class Text(Piece, frozen=True):
    """The wording of a rule that came with an army."""

    name: str
    text: str


class Shot(Struct, frozen=True):
    unit: str
    key: str  # under which the weapon's counters are kept
    weapon: Weapon
    dice_are_each: bool


class Pending(Piece, frozen=True):
    """An attack that has stopped at the saves."""

    attacker: str
    shots: tuple[Shot, ...]
    saves: tuple[int, ...]  # for each shot
    situation: tuple[Profile, Profile, Profile]
    about_target: Profile


class Seat(Piece, frozen=True):
    """Who plays an army."""

    player: int | None
    name: str


class Unit(Piece, frozen=True):
    """A unit, or a player's army as a whole, which holds its pools. One with no army is typed for a single roll."""

    id: str
    name: str
    army: str = ""
    player: int | None = None
    profile: Profile = Profile()
    abilities: dict[str, Text] = {}
    weapons: dict[str, Weapon] = {}
    counters: dict[str, Counter] = {}
    statuses: dict[str, Status] = {}
    pending: dict[str, Pending] = {}  # by the number of the attack's entry

    @property
    def is_army(self) -> bool:
        return self.id == self.army

    @property
    def health(self) -> Health | None:
        if not (wounds := self.counters.get("wounds")):
            return None
        full, models = wounds.max or wounds.value, self.counters.get("models")
        return Health(wounds.value, max(1, full // ((models and models.max) or 1)))

    def is_lost(self, book: Rulebook) -> bool:
        return "lost" in book.with_grants(dict.fromkeys(self.statuses))

    def counter_name(self, key: str) -> str:
        """A counter's name, after its weapon's where the unit has two of the kind."""
        name, weapon = self.counters[key].name, key.partition(":")[2]
        if weapon and sum(other.name == name for other in self.counters.values()) > 1:
            return f"{self.weapons[weapon].name if weapon in self.weapons else weapon} {name}"
        return name


class Table(Struct, frozen=True):
    clock: Clock = Clock()
    units: dict[str, Unit] = {}
    entries: int = 0

    @property
    def armies(self) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.is_army]

    @property
    def seated(self) -> list[Unit]:
        """The armies that have a player."""
        return [unit for unit in self.units.values() if unit.player is not None]

    def army_of(self, player: int) -> Unit | None:
        return next((unit for unit in self.units.values() if unit.player == player), None)

    def troops(self, army: str | None = None) -> list[Unit]:
        """The tracked units of one army, or of all."""
        return [unit for unit in self.units.values() if unit.army and not unit.is_army and army in (None, unit.army)]
