"""Runs commands, buttons and autocomplete for any front end, and turns refusals into replies."""

import logging
import secrets
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from cogs import (
    armies,
    campaigns,
    games,
    help,
    history,
    lookup,
    luck,
    odds,
    remote,
    rolls,
    settings,
    status,
    table,
    units,
)
from cogs.context import Context, Who
from cogs.refusals import FRESH_CARD, refused
from cogs.services import Services
from cogs.ui.command import COMMANDS
from cogs.ui.job import Job
from cogs.ui.reply import Button, Call, Player, Reply, Value
from referee import limits
from referee.dice.seeds import Entropy
from referee.markup import code, plain
from referee.refusal import Refusal

COGS = (
    lookup,
    rolls,
    odds,
    luck,
    games,
    units,
    status,
    table,
    history,
    remote,
    armies,
    campaigns,
    settings,
    help,
)  # importing a cog registers its commands
LONGEST_ID = 100

Answer = TypeVar("Answer", bound=Reply | Job)

log = logging.getLogger("tablemarshal")
_decode_call = msgspec.json.Decoder(Call).decode
_decode_button = msgspec.json.Decoder(Button).decode


class Marshal:
    """Belongs to the thread that made it, which is what makes changes serial."""

    def __init__(self, data: Path, entropy: Entropy = secrets.token_bytes) -> None:
        self.services = Services(data, entropy)

    def close(self) -> None:
        self.services.close()

    def run(self, call: Call, who: Who) -> Reply | Job:
        call = replace(call, options={name: _cleaned(value) for name, value in call.options.items()})
        return self._guarded(self._run, call, who)

    def finish(self, job: Job, result: Callable[[], Any], who: Who) -> Reply:
        """`result` gives what the job's work returned, or raises what it raised."""
        return self._guarded(lambda ctx: job.finish(ctx, result()), Call(job.title), who)

    def _guarded(self, answer: Callable[[Context], Answer], call: Call, who: Who) -> Answer | Reply:
        ctx = Context(self.services, who._replace(player=_cleaned_player(who.player)), call)
        try:
            return answer(ctx)
        except Refusal as refusal:
            # What a refusal offers is for the game that was being played when it was made.
            return refused(
                refusal, replace(call, game=ctx.latest_game.id if ctx.latest_game else None, player=who.player.id)
            )
        except Exception:
            reference = secrets.token_hex(4)
            log.exception("/%s failed, reference %s", call.command, reference)
            text = f"{code('/status')} shows the table as it stands. The host can look up reference {code(reference)}."
            return Reply("Something went wrong", text, tone="refusal", private=True)

    def press(self, button_id: str, who: Who) -> Reply | Job:
        if button_id.startswith("["):
            return self.run(_decode_call(button_id[: button_id.rindex("]") + 1]), who)
        batch, _, place = button_id.partition(":")
        if not (stored := self.services.buttons.find(who.channel, batch, int(place))):
            text = "That button was already used, or has expired. Send the command again."
            return Reply("Not done", text, tone="refusal", private=True)
        button = _decode_button(stored)
        reply = self.run(button.action, who) if isinstance(button.action, Call) else button.action
        if button.once and not (isinstance(reply, Reply) and reply.tone == "refusal"):
            self.services.buttons.forget(batch)
        return reply

    def button_ids(self, buttons: list[Button], who: Who) -> list[str]:
        """An id is the call itself where that fits, so most replies store nothing. All survive a restart."""
        ids = [f"{msgspec.json.encode(button.action).decode()}{place}" for place, button in enumerate(buttons)]
        stored = [
            place
            for place, button in enumerate(buttons)
            if button.once or isinstance(button.action, Reply) or len(ids[place].encode()) > LONGEST_ID
        ]
        if stored:
            batch = self.services.buttons.keep(who.channel, [msgspec.json.encode(buttons[place]) for place in stored])
            for number, place in enumerate(stored):
                ids[place] = f"{batch}:{number}"
        return ids

    def complete(self, call: Call, option: str, who: Who) -> list[tuple[str, str]]:
        completer = COMMANDS[call.command].parameters[option].option.complete
        typed = str(_cleaned(call.options.get(option, "")))[: limits.LINE_LENGTH]
        return completer(Context(self.services, who, call), typed) if completer else []

    def _run(self, ctx: Context) -> Reply | Job:
        call = ctx.call
        for name, value in call.options.items():
            if isinstance(value, str) and len(value) > limits.LINE_LENGTH:
                raise Refusal(f"{code(name)} has {len(value):,} characters, and the limit is {limits.LINE_LENGTH:,}.")
        if call.game and not (ctx.latest_game and ctx.latest_game.id == call.game):
            raise Refusal("That button belongs to an earlier game.", [FRESH_CARD])
        if call.player not in (None, ctx.who.player.id):
            raise Refusal("That button is another player's.")
        if call.defense_step and (ctx.is_player or not ctx.game):
            self.services.games.save_settings(ctx.who.guild, ctx.who.channel, ctx.settings)
        return COMMANDS[call.command].run(ctx, **call.options)


def _cleaned(value: Value) -> Value:
    """Users' text loses our marks, and the invisible characters that phones and PDFs paste in."""
    if isinstance(value, Player):
        return _cleaned_player(value)
    if not isinstance(value, str) or (value.isascii() and value.isprintable()):
        return value
    spaced = " ".join(plain(value).split())
    return "".join(each for each in spaced if each == "\u200d" or unicodedata.category(each) not in ("Cc", "Cf", "Cs"))


def _cleaned_player(player: Player) -> Player:
    return Player(player.id, str(_cleaned(player.name)) or "Player")
