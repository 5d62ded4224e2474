"""A unit on paper, as a library, a roster or a saved army holds it. Its lines are in the profile grammar."""

from typing import Literal

from msgspec import Struct


class Ability(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A rule that no pack automates. One with limited `uses` becomes a counter."""

    name: str
    text: str = ""
    uses: int = 0
    refill: Literal["round", "phase"] | None = None


class Datasheet(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    profile: str = ""
    weapons: dict[str, str] = {}
    abilities: tuple[Ability, ...] = ()
    # What it carries from an earlier battle: wounds lost, and whatever the players tracked on it by hand.
    losses: int = 0
    counters: dict[str, int] = {}
    statuses: tuple[str, ...] = ()

    @property
    def fresh(self) -> "Datasheet":
        return Datasheet(self.name, self.profile, self.weapons, self.abilities)
