"""/luck."""

from collections import Counter, defaultdict
from typing import Annotated

from cogs.context import Context
from cogs.ui.command import Option, command
from cogs.ui.reply import Chart, Field, Player, Reply
from referee.dice.fairness import verdict
from referee.markup import code, counted, shortened
from referee.refusal import Refusal

FACES = range(1, 7)
MOST_CHARTED = 4


@command("luck", "Each player's D6s in this game, against what fair dice would give")
def luck(ctx: Context, player: Annotated[Player | None, Option("Only this player")] = None) -> Reply:
    faces: dict[int, Counter[int]] = defaultdict(Counter)
    names: dict[int, str] = {}
    real: Counter[int] = Counter()
    for logged in ctx.services.games.newest_first(ctx.last_game().id):  # undone rolls were still rolled
        entry = logged.entry
        for throw in entry.throws:
            if throw.sides == 6 and (not player or entry.player == player.id):
                names.setdefault(entry.player, entry.name)
                faces[entry.player].update(throw.faces[throw.kept :])
                real[entry.player] += max(0, throw.table - throw.kept)
    if not faces:
        nobody = f"{player.name} has rolled no" if player else "Nobody has rolled any"
        raise Refusal(f"{nobody} D6s in this game. Try {code('/roll dice:10d6')}.")
    bars = [
        (f"{shortened(names[id], 12)} {face}", tally[face] / tally.total())
        for id, tally in list(faces.items())[:MOST_CHARTED]
        for face in FACES
    ]
    return Reply(
        "Luck",
        fields=[Field(names[id], _account(tally, real[id])) for id, tally in faces.items()],
        footer="A roll counts for the player who made it, saves included.",
        chart=Chart("Share of each face; fair is 16.7%", bars, expected=1 / 6),
        tone="roll",
    )


def _account(tally: Counter[int], real: int) -> str:
    count, table = tally.total(), f" ({real:,} table dice)" if real else ""
    average = sum(face * times for face, times in tally.items()) / count
    return "\n".join([
        verdict([tally[face] for face in FACES]),
        f"{counted(count, 'die', 'dice')}{table}, averaging {average:.2f} against 3.50",
        ", ".join(f"{face}s: {tally[face]}" for face in FACES) + f" ({count / 6:.1f} of each expected)",
    ])  # fmt: skip
