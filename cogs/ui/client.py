"""The Discord client: registers every command, and carries interactions to the marshal and replies back."""

import asyncio
import inspect
import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import discord
from discord import app_commands

from cogs.context import Who
from cogs.marshal import Marshal
from cogs.refusals import refused
from cogs.ui import gate
from cogs.ui.command import COMMANDS, GROUPS, Command, Parameter, check_upload
from cogs.ui.job import Job
from cogs.ui.reply import Call, Player, Reply, Upload, Value
from cogs.ui.sender import Sender
from referee.refusal import Refusal

DISCORD_TYPES: dict[type, type] = {Player: discord.User, Upload: discord.Attachment}
DEFER_AFTER = 1.5  # seconds, of the three that Discord allows
PROGRESS_EVERY = 1
REMEMBERED_INTERACTIONS = 10_000

log = logging.getLogger("tablemarshal")


class Tablemarshal(discord.Client):
    def __init__(self, open_marshal: Callable[[], Marshal]) -> None:
        super().__init__(intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none())
        # The marshal lives on one thread of its own, so disk writes never stall the gateway and need no locks.
        self._worker = ThreadPoolExecutor(1, "marshal")
        self._job_worker = ThreadPoolExecutor(1, "job")
        self._open_marshal = open_marshal
        self._seen: dict[int, None] = {}
        self.tree = app_commands.CommandTree(
            self,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
        )
        groups = {name: app_commands.Group(name=name, description=text) for name, text in GROUPS.items()}
        for command in COMMANDS.values():
            group, _, name = command.name.rpartition(" ")
            (groups[group] if group else self.tree).add_command(self._app_command(name, command))
        for each in groups.values():
            if each.commands:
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
        if interaction.type is discord.InteractionType.component and interaction.data and self._is_new(interaction):
            button_id = str(interaction.data.get("custom_id"))
            sender = Sender(interaction, private=bool(interaction.message and interaction.message.flags.ephemeral))
            await self._answer(sender, lambda who: self._marshal.press(button_id, who))

    def _app_command(self, name: str, command: Command) -> app_commands.Command[Any, ..., None]:
        async def callback(interaction: discord.Interaction, **given: Any) -> None:
            if not self._is_new(interaction):
                return
            sender = Sender(interaction, private=command.secret or bool(given.get("private")))
            try:
                call = Call(
                    command.name, {key: await _value(each, sender) for key, each in given.items() if each is not None}
                )
            except Refusal as refusal:
                reply = refused(refusal, Call(command.name))
                await self._answer(sender, lambda who: reply)
            else:
                await self._answer(sender, lambda who: self._marshal.run(call, who))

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

    async def _answer(self, sender: Sender, work: Callable[[Who], Reply | Job]) -> None:
        who = _who(sender.interaction)

        def prepared() -> list[gate.Message] | Job:
            if self._marshal.services.games.has_recorded(who.interaction):
                return []
            if isinstance(answer := work(who), Job):
                return answer
            replies = filter(None, (answer, answer.then))
            return [gate.message(reply, lambda buttons: self._marshal.button_ids(buttons, who)) for reply in replies]

        pending = self.loop.run_in_executor(self._worker, prepared)
        if not (await asyncio.wait([pending], timeout=DEFER_AFTER))[0]:
            await sender.defer()
        if isinstance(answer := await pending, Job):
            await self._see_through(answer, sender)
        else:
            await sender.send(answer)

    async def _see_through(self, job: Job, sender: Sender) -> None:
        await sender.defer()
        news: deque[tuple[float, str]] = deque([(0, "")], maxlen=1)
        working = self._job_worker.submit(job.work, lambda fraction, note: news.append((fraction, note)))
        waiting = asyncio.wrap_future(working)
        while not (await asyncio.wait([waiting], timeout=PROGRESS_EVERY))[0]:
            if news:
                await sender.show_progress(job.title, *news.pop())
        waiting.exception()  # `finish` reports it
        await self._answer(sender, lambda who: self._marshal.finish(job, working.result, who))

    def _is_new(self, interaction: discord.Interaction) -> bool:
        """Discord may deliver an event twice."""
        if interaction.id in self._seen:
            return False
        self._seen[interaction.id] = None
        if len(self._seen) > REMEMBERED_INTERACTIONS:
            del self._seen[next(iter(self._seen))]
        return True


def _declared(parameter: Parameter) -> inspect.Parameter:
    default = inspect.Parameter.empty if parameter.required else None
    annotation = DISCORD_TYPES.get(parameter.type, parameter.type)
    return inspect.Parameter(parameter.name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


async def _value(given: discord.User | discord.Member | discord.Attachment | str | int, sender: Sender) -> Value:
    if isinstance(given, discord.Attachment):
        check_upload(given.filename, given.size)
        await sender.defer()
        try:
            return Upload(given.filename, await given.read())
        except discord.HTTPException:
            raise Refusal("Discord would not hand over that file. Attach it again.") from None
    return given if isinstance(given, str | int) else _player(given)


def _player(user: discord.User | discord.Member) -> Player:
    return Player(user.id, user.display_name)


def _who(interaction: discord.Interaction) -> Who:
    permissions, channel = interaction.permissions, interaction.channel
    manager = permissions.administrator or permissions.manage_guild
    return Who(
        _player(interaction.user),
        interaction.channel_id or 0,
        interaction.guild_id,
        interaction.id,
        parent=channel.parent_id if isinstance(channel, discord.Thread) else None,
        manager=manager or not interaction.guild_id,
        moderator=manager or permissions.manage_messages,
        guest=bool(interaction.guild_id) and not interaction.is_guild_integration(),
    )
