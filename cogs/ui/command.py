"""Declares a command: a plain function from a context and options to a reply."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, NamedTuple, TypeVar, get_args

from cogs.context import Context
from cogs.ui.reply import Player, Reply

Completer = Callable[[Context, str], list[tuple[str, str]]]  # gives each choice's label and value
Handler = TypeVar("Handler", bound=Callable[..., Reply])


@dataclass(frozen=True)
class Option:
    description: str
    complete: Completer | None = None


class Parameter(NamedTuple):
    name: str
    type: type[str | int | bool | Player]
    required: bool
    option: Option

    @property
    def shown(self) -> str:
        return self.name.replace("_", "-")


class Command(NamedTuple):
    name: str
    description: str
    parameters: dict[str, Parameter]
    run: Callable[..., Reply]


Private = Annotated[bool, Option("Show it only to you")]
Faces = Annotated[str, Option("Real dice from your table, in the order thrown: 1 2 5 5")]

COMMANDS: dict[str, Command] = {}


def command(name: str, description: str) -> Callable[[Handler], Handler]:
    """Each parameter after the context is an option. Keyword-only ones are hidden: only buttons send them."""

    def register(handler: Handler) -> Handler:
        _, *options = inspect.signature(handler).parameters.values()
        parameters = {each.name: _parameter(each) for each in options if each.kind is not each.KEYWORD_ONLY}
        COMMANDS[name] = Command(name, description, parameters, handler)
        return handler

    return register


def _parameter(declared: inspect.Parameter) -> Parameter:
    kind, option = get_args(declared.annotation)
    return Parameter(declared.name, next(iter(get_args(kind)), kind), declared.default is declared.empty, option)
