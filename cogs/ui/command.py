"""Declares a command: a plain function from a context and options to a reply."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, NamedTuple, TypeVar, get_args

from cogs.context import Context
from cogs.ui.job import Job
from cogs.ui.reply import Player, Reply, Upload
from referee import limits
from referee.markup import code
from referee.refusal import Refusal

Completer = Callable[[Context, str], list[tuple[str, str]]]  # gives each choice's label and value
Handler = TypeVar("Handler", bound=Callable[..., Reply | Job])


@dataclass(frozen=True)
class Option:
    description: str
    complete: Completer | None = None


class Parameter(NamedTuple):
    name: str
    type: type[str | int | bool | Player | Upload]
    required: bool
    option: Option

    @property
    def shown(self) -> str:
        return self.name.replace("_", "-")


class Command(NamedTuple):
    name: str
    description: str
    parameters: dict[str, Parameter]
    run: Callable[..., Reply | Job]
    secret: bool  # its options must never be seen by others, or kept in a history


Private = Annotated[bool, Option("Show it only to you")]
Faces = Annotated[str, Option("Real dice from your table, in the order thrown: 1 2 5 5")]

COMMANDS: dict[str, Command] = {}
GROUPS = {
    "game": "Start, join and end this channel's game",
    "unit": "The units on the table",
    "army": "Armies that outlive a battle",
    "campaign": "Results and resources across battles",
    "library": "This server's own rule sets",
    "ruling": "This server's house rulings",
}


def command(name: str, description: str, secret: bool = False) -> Callable[[Handler], Handler]:
    """Each parameter after the context is an option. Keyword-only ones are hidden: only buttons send them."""

    def register(handler: Handler) -> Handler:
        _, *options = inspect.signature(handler).parameters.values()
        parameters = {each.name: _parameter(each) for each in options if each.kind is not each.KEYWORD_ONLY}
        COMMANDS[name] = Command(name, description, parameters, handler, secret)
        return handler

    return register


def check_upload(filename: str, size: int) -> None:
    if size > limits.UPLOAD_BYTES:
        raise Refusal(
            f"{code(filename)} is over the limit of {limits.UPLOAD_BYTES >> 20} MiB. "
            f"Zip it, or ask the bot's host to run {code('tablemarshal import')}."
        )


def _parameter(declared: inspect.Parameter) -> Parameter:
    kind, option = get_args(declared.annotation)
    return Parameter(declared.name, next(iter(get_args(kind)), kind), declared.default is declared.empty, option)
