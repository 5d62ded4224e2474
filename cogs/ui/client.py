"""The Discord client: registers every command, and carries interactions to the marshal and replies back."""

import asyncio
import inspect
import io
import logging
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import discord
from discord import app_commands

from cogs.context import Who
from cogs.marshal import Marshal
from cogs.ui import gate
from cogs.ui.command import COMMANDS, Command, Parameter
from cogs.ui.reply import Call, Player, Reply, Value

GROUPS = {"game": "Start, join and end this channel's game", "unit": "The units on the table"}
COLOURS = {"rule": 0x5865F2, "roll": 0xF0A830, "table": 0x3BA55D, "question": 0x5BC0DE, "refusal": 0xED4245}
DEFER_AFTER = 1.5  # seconds, of the three that Discord allows
REMEMBERED_INTERACTIONS = 10_000

log = logging.getLogger("tablemarshal")


class Tablemarshal(discord.Client):
    def __init__(self, open_marshal: Callable[[], Marshal]) -> None:
        super().__init__(intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none())
        # The marshal lives on one thread of its own, so disk writes never stall the gateway and need no locks.
        self._worker = ThreadPoolExecutor(1, "marshal")
        self._open_marshal = open_marshal
        self._seen: dict[int, None] = {}
        self.tree = app_commands.CommandTree(self)
        groups = {name: app_commands.Group(name=name, description=text) for name, text in GROUPS.items()}
        for command in COMMANDS.values():
            group, _, name = command.name.rpartition(" ")
            (groups[group] if group else self.tree).add_command(self._app_command(name, command))
        for each in groups.values():
            self.tree.add_command(each)

    async def setup_hook(self) -> None:
        self._marshal = await asyncio.wrap_future(self._worker.submit(self._open_marshal))
        await self.tree.sync()
        invite = discord.utils.oauth_url(self.application_id or 0, scopes=("bot", "applications.commands"))
        log.info("Invite the bot to a server: %s", invite)

    async def close(self) -> None:
        if not self.is_closed() and hasattr(self, "_marshal"):
            await super().close()
            await asyncio.wrap_future(self._worker.submit(self._marshal.close))
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component and interaction.data:
            button_id = str(interaction.data.get("custom_id"))
            private = bool(interaction.message and interaction.message.flags.ephemeral)
            await self._answer(interaction, lambda who: self._marshal.press(button_id, who), private)

    def _app_command(self, name: str, command: Command) -> app_commands.Command[Any, ..., None]:
        async def callback(interaction: discord.Interaction, **given: Any) -> None:
            call = Call(command.name, _options(given))
            await self._answer(interaction, lambda who: self._marshal.run(call, who), bool(given.get("private")))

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
                built.autocomplete(parameter.name)(self._completer(command.name, parameter.name))
        return built

    def _completer(self, command: str, option: str) -> Any:
        async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
            texts = {name: value for name, value in interaction.namespace if isinstance(value, str)}
            call = Call(command, {**texts, option: typed})
            offered = await self.loop.run_in_executor(
                self._worker, self._marshal.complete, call, option, _who(interaction)
            )
            return [app_commands.Choice(name=label, value=value) for label, value in gate.choices(offered)]

        return complete

    async def _answer(self, interaction: discord.Interaction, work: Callable[[Who], Reply], private: bool) -> None:
        if self._is_repeat(interaction.id):
            return
        who = _who(interaction)

        def prepared() -> gate.Message | None:
            if self._marshal.services.games.has_recorded(interaction.id):
                return None
            return gate.message(work(who), lambda buttons: self._marshal.button_ids(buttons, who))

        pending = self.loop.run_in_executor(self._worker, prepared)
        done, _ = await asyncio.wait([pending], timeout=DEFER_AFTER)
        if not done:
            await interaction.response.defer(ephemeral=private, thinking=True)
        if message := await pending:
            await _send(interaction, message, private)

    def _is_repeat(self, interaction: int) -> bool:
        """Discord may deliver an event twice."""
        if interaction in self._seen:
            return True
        self._seen[interaction] = None
        if len(self._seen) > REMEMBERED_INTERACTIONS:
            del self._seen[next(iter(self._seen))]
        return False


async def _send(interaction: discord.Interaction, message: gate.Message, deferred_privately: bool) -> None:
    reply, response = message.reply, interaction.response
    embed, view = _embed(reply), _view(message)
    files = [discord.File(io.BytesIO(message.image), "chart.png")] if message.image else []
    if response.is_done():
        if reply.private != deferred_privately:  # a deferral fixes who sees the answer, so a new message must take over
            await interaction.edit_original_response(content="…")
            await interaction.followup.send(embed=embed, view=view, files=files, ephemeral=reply.private)
            await interaction.delete_original_response()
        else:
            await interaction.edit_original_response(embed=embed, view=view, attachments=files)
    elif reply.replaces and interaction.message and interaction.message.flags.ephemeral == reply.private:
        await response.edit_message(embed=embed, view=view)
    else:
        await response.send_message(embed=embed, view=view, files=files, ephemeral=reply.private)


def _embed(reply: Reply) -> discord.Embed:
    embed = discord.Embed(title=reply.title, description=reply.text or None, colour=COLOURS[reply.tone])
    for field in reply.fields:
        embed.add_field(name=field.name, value=field.text, inline=False)
    if reply.footer:
        embed.set_footer(text=reply.footer)
    return embed.set_image(url="attachment://chart.png") if reply.chart else embed


def _view(message: gate.Message) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for button, id in zip(message.reply.buttons, message.button_ids, strict=True):
        style = discord.ButtonStyle.primary if button.primary else discord.ButtonStyle.secondary
        view.add_item(discord.ui.Button(label=button.label, custom_id=id, style=style))
    view.stop()  # presses arrive by id, so discord.py need not keep the view
    return view


def _declared(parameter: Parameter) -> inspect.Parameter:
    default = inspect.Parameter.empty if parameter.required else None
    annotation = discord.User if parameter.type is Player else parameter.type
    return inspect.Parameter(parameter.name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def _options(given: Mapping[str, Any]) -> dict[str, Value]:
    present = {name: value for name, value in given.items() if value is not None}
    return {
        name: _player(value) if isinstance(value, discord.User | discord.Member) else value
        for name, value in present.items()
    }


def _player(user: discord.User | discord.Member) -> Player:
    return Player(user.id, user.display_name)


def _who(interaction: discord.Interaction) -> Who:
    return Who(_player(interaction.user), interaction.channel_id or 0, interaction.guild_id, interaction.id)
