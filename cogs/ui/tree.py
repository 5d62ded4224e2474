"""Declares every command to Discord."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord import app_commands

from cogs.ui.command import COMMANDS, GROUPS, Command, Parameter
from cogs.ui.reply import Call, Player, Upload

DISCORD_TYPES: dict[type, type] = {Player: discord.User, Upload: discord.Attachment}

Run = Callable[[discord.Interaction, Command, dict[str, Any]], Awaitable[None]]
Complete = Callable[[discord.Interaction, Call, str], Awaitable[list[app_commands.Choice[str]]]]


def command_tree(client: discord.Client, run: Run, complete: Complete) -> app_commands.CommandTree:
    tree = app_commands.CommandTree(
        client,
        allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
    )
    groups = {name: app_commands.Group(name=name, description=text) for name, text in GROUPS.items()}
    for command in COMMANDS.values():
        group, _, name = command.name.rpartition(" ")
        (groups[group] if group else tree).add_command(_app_command(name, command, run, complete))
    for each in groups.values():
        tree.add_command(each)
    return tree


def _app_command(name: str, command: Command, run: Run, complete: Complete) -> app_commands.Command[Any, ..., None]:
    async def callback(interaction: discord.Interaction, **given: Any) -> None:
        await run(interaction, command, {key: value for key, value in given.items() if value is not None})

    parameters = command.parameters.values()
    first = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_ONLY, annotation=discord.Interaction)
    callback.__signature__ = inspect.Signature([first, *map(_declared, parameters)])  # type: ignore[attr-defined]
    app_commands.describe(**{each.name: each.option.description for each in parameters})(callback)
    app_commands.rename(**{each.name: each.shown for each in parameters})(callback)
    built: app_commands.Command[Any, ..., None] = app_commands.Command(
        name=name, description=command.description, callback=callback
    )
    for parameter in parameters:
        if parameter.option.complete:
            built.autocomplete(parameter.name)(_completer(command.name, parameter.name, complete))
    return built


def _completer(command: str, option: str, complete: Complete) -> Any:
    async def callback(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        texts = {name: value for name, value in interaction.namespace if isinstance(value, str)}
        return await complete(interaction, Call(command, {**texts, option: typed}), option)

    return callback


def _declared(parameter: Parameter) -> inspect.Parameter:
    default = inspect.Parameter.empty if parameter.required else None
    annotation = DISCORD_TYPES.get(parameter.type, parameter.type)
    return inspect.Parameter(parameter.name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
