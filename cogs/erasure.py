"""/game delete and /forget-me. Neither can be undone, so each asks first."""

from cogs.context import Context
from cogs.ui.command import command
from cogs.ui.reply import Button, Call, Reply
from game_db.forgetting import STAND_IN
from referee.markup import code, counted


@command("game delete", "Erase this channel's latest game and its log for good; a moderator can too")
def delete_game(ctx: Context, *, sure: bool = False) -> Reply:
    game = ctx.last_game()
    if game.table.armies and not ctx.who.moderator:
        ctx.check_player(game)
    name, entries = game.name or "this game", counted(game.table.entries, "entry", "entries")
    if not sure:
        sides = " v ".join(army.name for army in game.table.armies) or "Nobody is playing"
        text = f"{sides}, with {entries} in its log. This cannot be undone. {code('/game export')} keeps a copy."
        return _asked(ctx, f"Delete {name}?", text, "Delete the game", game.id)
    ctx.services.erase_game(game.id, ctx.who.channel)
    return Reply("Game deleted", f"{ctx.who.player.name} erased {name} and the {entries} of its log.")


@command("forget-me", "Erase your data from this bot, in every server")
def forget_me(ctx: Context, *, sure: bool = False) -> Reply:
    who = ctx.who
    if not sure:
        text = (
            "Your armies, sealed orders, campaign resources, own libraries and solo games will be erased. "
            f"Games with other players go on, with “{STAND_IN}” in your place. This cannot be undone."
        )
        return _asked(ctx, "Erase your data?", text, "Erase my data")
    ctx.services.erase_player(who.player.id, who.player.name, who.guild or who.channel)
    text = "Messages already in Discord stay there, and a moderator can delete them."
    return Reply("Your data is erased", text, private=True)


def _asked(ctx: Context, question: str, text: str, yes: str, game: int | None = None) -> Reply:
    sure = Call(ctx.call.command, {"sure": True}, game, player=ctx.who.player.id)
    return Reply(question, text, buttons=[Button(yes, sure, once=True)], tone="question", private=True)
