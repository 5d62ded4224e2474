"""Runs commands, buttons and autocomplete for any front end, and turns refusals into replies."""

import logging
import re
import secrets
import unicodedata
from collections.abc import Mapping
from pathlib import Path

import msgspec
from msgspec.structs import replace

from cogs import games, help, history, lookup, odds, rolls, table, units
from cogs.context import Context, Services, Who
from cogs.ui.command import COMMANDS
from cogs.ui.reply import Button, Call, Player, Reply, Value
from referee import limits
from referee.dice.cup import Entropy
from referee.markup import code, plain
from referee.refusal import Objection, Offer, Question, Refusal

COGS = lookup, rolls, odds, games, units, table, history, help  # importing a cog registers its commands
LONGEST_ID = 100

log = logging.getLogger("tablemarshal")
_decode_call = msgspec.json.Decoder(Call).decode
_decode_button = msgspec.json.Decoder(Button).decode


class Marshal:
    """Belongs to the thread that made it, which is what makes changes serial."""

    def __init__(self, data: Path, entropy: Entropy = secrets.token_bytes) -> None:
        self.services = Services(data, entropy)

    def close(self) -> None:
        self.services.close()

    def run(self, call: Call, who: Who) -> Reply:
        options = {name: _cleaned(value) for name, value in call.options.items()}
        call, who = replace(call, options=options), who._replace(player=_cleaned_player(who.player))
        ctx = Context(self.services, who, call)
        try:
            return self._run(ctx)
        except Refusal as refusal:
            # What a refusal offers is for the game that was being played when it was made.
            return _refused(refusal, replace(call, game=ctx.latest_game.id if ctx.latest_game else None))
        except Exception:
            reference = secrets.token_hex(4)
            log.exception("/%s failed, reference %s", call.command, reference)
            text = f"{code('/status')} shows the table as it stands. The host can look up reference {code(reference)}."
            return Reply("Something went wrong", text, tone="refusal", private=True)

    def press(self, button_id: str, who: Who) -> Reply:
        if button_id.startswith("["):
            return self.run(_decode_call(button_id[: button_id.rindex("]") + 1]), who)
        batch, _, place = button_id.partition(":")
        if not (stored := self.services.buttons.find(who.channel, batch, int(place))):
            text = "That button was already used, or has expired. Send the command again."
            return Reply("Not done", text, tone="refusal", private=True)
        button = _decode_button(stored)
        reply = self.run(button.action, who) if isinstance(button.action, Call) else button.action
        if button.once and reply.tone != "refusal":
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

    def _run(self, ctx: Context) -> Reply:
        call = ctx.call
        for name, value in call.options.items():
            if isinstance(value, str) and len(value) > limits.LINE_LENGTH:
                raise Refusal(f"{code(name)} has {len(value):,} characters, and the limit is {limits.LINE_LENGTH:,}.")
        if call.game and not (ctx.latest_game and ctx.latest_game.id == call.game):
            raise Refusal(f"That button belongs to an earlier game. {code('/status')} shows this one.")
        if call.defense_step and (ctx.is_player or not ctx.game):
            self.services.games.save_settings(ctx.who.guild, ctx.who.channel, ctx.settings)
        return COMMANDS[call.command].run(ctx, **call.options)


def _refused(refusal: Refusal, call: Call) -> Reply:
    amended = ((offer.label, _amended(call, offer)) for offer in refusal.offers)
    buttons = [Button(label, new, once=True, primary=True) for label, new in amended if new != call]
    if isinstance(refusal, Objection):
        buttons.append(Button("Do it anyway", replace(call, anyway=True), once=True))
    if isinstance(refusal, Question):
        return Reply("One question", str(refusal), buttons=buttons, tone="question", private=True)
    return Reply("Not done", str(refusal), buttons=buttons, tone="refusal", private=True)


def _amended(call: Call, offer: Offer) -> Call:
    options = call.options | dict(offer.options)
    if offer.swap:
        options |= _swapped(options, *offer.swap)
    if offer.situation and "situation" in COMMANDS[call.command].parameters:
        options["situation"] = ", ".join(filter(None, [str(options.get("situation", "")), offer.situation]))
    step = options.pop("defense_step") if "defense_step" in offer.options else call.defense_step
    return replace(call, options=options, defense_step=step if isinstance(step, int) else None)


def _swapped(options: Mapping[str, Value], old: str, new: str) -> dict[str, Value]:
    """The option in which the text is the whole value, or else a whole part of it, with the new text in its place."""
    texts = {name: value for name, value in options.items() if isinstance(value, str) and old.strip() in value}
    for name, text in sorted(texts.items(), key=lambda item: len(item[1])):
        if found := re.search(rf"(?:^|(?<=[:;,]))\s*{re.escape(old.strip())}\s*(?=$|[:;,])", text):
            return {name: f"{text[: found.start()]} {new}{text[found.end() :]}".strip()}
    return {}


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
