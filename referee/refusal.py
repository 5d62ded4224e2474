"""Saying no, with a way forward."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Offer:
    """A one-tap way to send the refused command again, amended."""

    label: str
    swap: tuple[str, str] | None = None  # text that the player typed, and what to put in its place
    situation: str = ""  # words to add to the situation
    options: Mapping[str, str | int | bool] = field(default_factory=dict)
    command: str = ""  # another command to send instead, with just those options


class Refusal(Exception):
    """The command did nothing. The message names the cause and shows something that works."""

    def __init__(self, message: str, offers: Iterable[Offer] = ()) -> None:
        super().__init__(message)
        self.offers = tuple(offers)


class Question(Refusal):
    """Only the player knows something that the command needs."""


class Objection(Refusal):
    """The game's rules say no, and the players may overrule them."""
