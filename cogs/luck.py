"""/luck."""

from typing import Annotated

from cogs.context import Context
from cogs.ui.command import Option, command
from cogs.ui.reply import Chart, Field, Player, Reply
from game_db.snapshots import Tally
from referee.dice.fairness import verdict
from referee.markup import code, counted, shortened
from referee.refusal import Refusal

MOST_CHARTED = 4


@command("luck", "Each player's D6s in this game, against what fair dice would give")
def luck(ctx: Context, player: Annotated[Player | None, Option("Only this player")] = None) -> Reply:
    everyone = ctx.services.games.tallies(ctx.last_game().id)
    tallies = [tally for id, tally in everyone.items() if any(tally.faces) and (not player or id == player.id)]
    if not tallies:
        nobody = f"{player.name} has rolled no" if player else "Nobody has rolled any"
        raise Refusal(f"{nobody} D6s in this game. Try {code('/roll dice:10d6')}.")
    bars = [
        (f"{shortened(tally.name, 12)} {face}", times / sum(tally.faces))
        for tally in tallies[:MOST_CHARTED]
        for face, times in enumerate(tally.faces, 1)
    ]
    return Reply(
        "Luck",
        fields=[Field(tally.name, _account(tally)) for tally in tallies],
        footer="A roll counts for the player who made it, saves included.",
        chart=Chart("Share of each face; fair is 16.7%", bars, expected=1 / 6),
        tone="roll",
    )


def _account(tally: Tally) -> str:
    count, faces = sum(tally.faces), list(enumerate(tally.faces, 1))
    average = sum(face * times for face, times in faces) / count
    real = f" ({tally.real:,} table dice)" if tally.real else ""
    return (
        f"{verdict(tally.faces)}\n"
        f"{counted(count, 'die', 'dice')}{real}, averaging {average:.2f} against 3.50\n"
        f"{', '.join(f'{face}s: {times}' for face, times in faces)} ({count / 6:.1f} of each expected)"
    )
