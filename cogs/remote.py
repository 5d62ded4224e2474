"""/orders and /pass."""

from itertools import islice, takewhile
from typing import Annotated

from msgspec.structs import replace

from cogs.context import Context
from cogs.history import gist
from cogs.recording import answer, drawn_up, journaled
from cogs.status import next_buttons, readiness
from cogs.ui.command import Option, command
from cogs.ui.reply import Button, Call, Field, Reply
from game_db.games import Game
from referee.game import clock, orders, players
from referee.game.draft import Report
from referee.game.state import Unit
from referee.markup import bold, code, shortened

MOST_NEWS = 8


@command("orders", "Seal this round's orders; all are revealed together", secret=True)
def seal(ctx: Context, text: Annotated[str, Option("wolf march, rest advance; in other games, any text")]) -> Reply:
    game, scratch, store = ctx.running_game(), ctx.changing(), ctx.services.sealed
    sealed = orders.read(scratch, text)
    scratch.settle()
    receipt = Reply("Orders sealed", "\n".join(orders.described(scratch, sealed)), private=True)
    earlier = store.unseal(game)
    if len(everyone := earlier | {scratch.army: sealed}) < len(game.table.seated):
        store.seal(game, ctx.who.player.id, sealed)
        news = Reply(f"{ctx.who.player.name} is ready", "\n".join(readiness(ctx, game)))
        footer = "Send /orders again to change them, until everyone's are in."
        return replace(receipt, footer=footer, then=None if scratch.army in earlier else news)

    draft = ctx.changing()
    report = orders.reveal(draft, everyone)
    entry = drawn_up(ctx, draft, report)
    journaled(ctx, entry)
    store.discard(game)
    # Discord shows others what was typed for a public answer, so even the last orders are answered in private first.
    revealed = answer(ctx, replace(entry, told=[]), draft, report, game.id, next_buttons(draft, game.id)[:1])
    return replace(receipt, then=revealed)


@command("pass", "Hand over the move, and tell the next player what they missed")
def hand_over(ctx: Context, note: Annotated[str, Option("A word for them")] = "") -> Reply:
    game, draft = ctx.running_game(), ctx.changing()
    army = players.hand_over(draft)
    report = Report(f"{army.name}'s move", [f"{ctx.who.player.name}: {note}"] if note else [], shortened(note, 200))
    entry, news = drawn_up(ctx, draft, report), _news(ctx, game, army)
    clock.agenda(draft)
    buttons = [Button("Status", Call("status", {}, game.id))]
    reply = answer(ctx, entry, draft, report, journaled(ctx, entry), buttons)
    return replace(reply, fields=[Field("Since you last acted", news), *reply.fields], ping=army.player)


def _news(ctx: Context, game: Game, army: Unit) -> str:
    journal = (logged for logged in ctx.services.games.newest_first(game.id) if logged.entry.command != "pass")
    unseen = takewhile(lambda logged: logged.entry.player != army.player, journal)
    entries = list(islice((logged.entry for logged in unseen if not logged.undone), MOST_NEWS + 1))
    lines = [f"{bold(f'#{entry.number}')} {gist(entry)}" for entry in reversed(entries[:MOST_NEWS])]
    return "\n".join([f"{code('/log')} has the rest."] * (len(entries) > MOST_NEWS) + lines) or "Nothing has changed."
