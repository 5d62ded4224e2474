"""Sends messages that have passed the gate, in whichever way the interaction still allows."""

import io
from dataclasses import dataclass
from typing import Any

import discord

from cogs.ui import gate
from cogs.ui.reply import Reply

COLOURS = {"rule": 0x5865F2, "roll": 0xF0A830, "table": 0x3BA55D, "question": 0x5BC0DE, "refusal": 0xED4245}
BAR = 10


@dataclass
class Sender:
    interaction: discord.Interaction
    private: bool  # who would see a deferral, which must be chosen before the answer is known

    async def defer(self) -> None:
        if not self.interaction.response.is_done():
            await self.interaction.response.defer(ephemeral=self.private, thinking=True)

    async def show_progress(self, title: str, fraction: float, note: str) -> None:
        bar = "█" * round(fraction * BAR) + "░" * (BAR - round(fraction * BAR))
        message = gate.message(Reply(title, f"{bar} {fraction:.0%}\n{note}"), lambda buttons: [])
        await self.interaction.edit_original_response(embed=_embed(message.reply))

    async def send(self, messages: list[gate.Message]) -> None:
        for place, message in enumerate(messages):
            await (self._follow_up(message) if place else self._respond(message))

    async def _respond(self, message: gate.Message) -> None:
        interaction, reply = self.interaction, message.reply
        if not interaction.response.is_done():
            if reply.replaces and interaction.message and interaction.message.flags.ephemeral == reply.private:
                await interaction.response.edit_message(embed=_embed(reply), view=_view(message))
            else:
                await interaction.response.send_message(**_parts(message))
        elif reply.private == self.private and not reply.ping:
            await interaction.edit_original_response(
                embed=_embed(reply), view=_view(message), attachments=_files(message)
            )
        else:  # a deferral fixes who sees the answer, and an edit notifies nobody, so a new message takes over
            await interaction.edit_original_response(content="…")
            await self._follow_up(message)
            await interaction.delete_original_response()

    async def _follow_up(self, message: gate.Message) -> None:
        await self.interaction.followup.send(**_parts(message))


def _parts(message: gate.Message) -> dict[str, Any]:
    reply = message.reply
    parts: dict[str, Any] = {"embed": _embed(reply), "view": _view(message), "ephemeral": reply.private}
    if files := _files(message):
        parts["files"] = files
    if reply.ping:
        only = discord.AllowedMentions(everyone=False, roles=False, users=[discord.Object(reply.ping)])
        parts |= {"content": f"<@{reply.ping}>", "allowed_mentions": only}
    return parts


def _embed(reply: Reply) -> discord.Embed:
    embed = discord.Embed(title=reply.title, description=reply.text or None, colour=COLOURS[reply.tone])
    for field in reply.fields:
        embed.add_field(name=field.name, value=field.text, inline=False)
    if reply.footer:
        embed.set_footer(text=reply.footer)
    return embed.set_image(url="attachment://chart.png") if reply.chart else embed


def _files(message: gate.Message) -> list[discord.File]:
    chart = [discord.File(io.BytesIO(message.image), "chart.png")] if message.image else []
    return [*chart, *(discord.File(io.BytesIO(file.content), file.filename) for file in message.reply.files)]


def _view(message: gate.Message) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for button, id in zip(message.reply.buttons, message.button_ids, strict=True):
        style = discord.ButtonStyle.primary if button.primary else discord.ButtonStyle.secondary
        view.add_item(discord.ui.Button(label=button.label, custom_id=id, style=style))
    view.stop()  # presses arrive by id, so discord.py need not keep the view
    return view
