"""/game and /settings."""

from typing import Annotated

from cogs.context import Context
from cogs.options import names_from
from cogs.recording import answer, drawn_up, record
from cogs.ui.command import Option, command
from cogs.ui.reply import Button, Call, Field, Player, Reply
from referee import limits
from referee.attack.scene import Settings
from referee.game import clock
from referee.game.changes import clock_name
from referee.game.draft import Report
from referee.game.state import Table
from referee.game.units import join
from referee.markup import bold, code, shortened
from referee.names import matching, pick
from referee.refusal import Refusal


def _systems(ctx: Context) -> dict[str, str]:
    return {book.name: id for id, book in ctx.rulebooks.items()}


@command("game start", "Start tracking a game in this channel")
def start(
    ctx: Context,
    system: Annotated[str, Option("legions, bug army, or plain for any other game", names_from(_systems))],
    opponent: Annotated[Player | None, Option("Who you are playing")] = None,
    name: Annotated[str, Option("A name for this battle")] = "",
) -> Reply:
    if ctx.game:
        raise Refusal(
            f"This channel already has a game. {code('/game end')} ends it, and each thread can have its own."
        )
    aliases = {alias: id for id, book in ctx.rulebooks.items() for alias in (id, *book.aliases)}
    known = _systems(ctx) | (aliases if matching(system, aliases) else {})
    book = ctx.rulebooks[pick(system, known, "system", f"{code('plain')} tracks any game.")]
    draft = ctx.draft(book, Table(), ctx.cup())
    for player in dict.fromkeys(filter(None, [ctx.who.player, opponent])):
        join(draft, player.id, player.name)
    clock.start(draft)
    name = shortened(" ".join(name.split()), limits.NAME_LENGTH)
    lines = [bold(clock_name(draft.table.clock, book)), f"Next, add your units: {code('/unit add')}."]
    report = Report(f"{name or book.name} begins", lines)
    entry = drawn_up(ctx, draft, report)
    who = ctx.who
    return answer(
        entry, draft, report, ctx.services.games.start(who.guild, who.channel, book.id, name, entry, who.interaction)
    )


@command("game invite", "Add a player to this channel's game")
def invite(ctx: Context, player: Annotated[Player, Option("Who joins")]) -> Reply:
    draft = ctx.changing()
    join(draft, player.id, player.name)
    return record(ctx, draft, Report(f"{player.name} joins the game", []))


@command("game end", "End this channel's game")
def end(ctx: Context) -> Reply:
    draft = ctx.changing()
    clock.end(draft)
    return record(ctx, draft, Report("Game ended", [f"{code('/log')} keeps its history until the next game here."]))


@command("settings", "How this channel turns Bug Army's defense into scores")
def settings(
    ctx: Context,
    defense_step: Annotated[int | None, Option("Points of G, T or B that make one pip; 0 to be asked again")] = None,
    naturals: Annotated[bool | None, Option("Whether a natural 6 succeeds and a natural 1 fails")] = None,
) -> Reply:
    old = ctx.settings
    if defense_step is not None and not 0 <= defense_step <= limits.DEFENSE_STEP:
        raise Refusal(f"defense-step is 1 to {limits.DEFENSE_STEP}, like {code('/settings defense-step:2')}.")
    new = Settings(
        old.defense_step if defense_step is None else defense_step or None,
        old.naturals if naturals is None else naturals,
    )
    was, now = _described(old), _described(new)
    text = "\n".join(f"{name}: {bold(value)}" for name, value in now.items())
    if new == old:
        return Reply("Settings", text)
    if ctx.game:
        ctx.check_player(ctx.game)
    ctx.services.games.save_settings(ctx.who.guild, ctx.who.channel, new)
    changes = "\n".join(f"{name} {was[name]} → {now[name]}" for name in now if was[name] != now[name])
    undo = Call("settings", {"defense_step": old.defense_step or 0, "naturals": old.naturals})
    return Reply("Settings", text, [Field("Changes", changes)], buttons=[Button("Undo", undo, once=True)])


def _described(settings: Settings) -> dict[str, str]:
    return {"defense-step": str(settings.defense_step or "not set"), "naturals": "on" if settings.naturals else "off"}
