"""/undo and /log."""

from itertools import islice

from msgspec.structs import replace

from cogs.context import Context
from cogs.recording import answer, drawn_up, journaled, table_dice
from cogs.ui.command import command
from cogs.ui.reply import Button, Call, Reply
from game_db.games import Game, Logged
from referee.dice.seeds import SEED_BYTES, commitment
from referee.game.changes import clock_name
from referee.game.draft import Report
from referee.game.journal import Entry, blocking_undo, without
from referee.markup import bold, code, plain, shortened, strike
from referee.refusal import Refusal

ENTRIES_PER_PAGE = 10


@command("undo", "Take back the last change")
def undo(ctx: Context, *, number: int = 0) -> Reply:
    game = ctx.last_game()
    ctx.check_player(game)
    entry = _numbered(ctx, game, number) if number else _last_change(ctx, game)
    draft = ctx.draft(ctx.shelf.rulebook(game.system), game.table, ctx.cup())
    draft.table = without(game.table, [entry])
    report = Report(
        f"Undone: #{entry.number}", [strike(entry.summary), f"Now: {clock_name(draft.table.clock, draft.book)}"]
    )
    undoing = replace(drawn_up(ctx, draft, report), undoes=entry.number)
    if not entry.seed:
        return answer(undoing, draft, report, journaled(ctx, undoing))
    seed = ctx.services.entropy(SEED_BYTES)  # the old one is public now
    undoing = replace(undoing, commitment=commitment(seed))
    report.lines.append(f"The dice have a new seed, with the hash {code(undoing.commitment)}")
    return answer(undoing, draft, report, journaled(ctx, undoing, seed))


@command("log", "The game's numbered history")
def log(ctx: Context, *, upto: int = 0) -> Reply:
    game = ctx.last_game()
    page = list(islice(ctx.services.games.newest_first(game.id, newest=upto), ENTRIES_PER_PAGE))
    first, last = page[-1].entry.number, page[0].entry.number
    turns = {"Earlier": first - 1, "Later": last + ENTRIES_PER_PAGE if last < game.table.entries else 0}
    return Reply(
        "Log",
        "\n".join(_line(logged) for logged in reversed(page)),
        footer=f"#{first} to #{last} of {game.table.entries}",
        buttons=[Button(label, Call("log", {"upto": number}, game.id)) for label, number in turns.items() if number],
        replaces=bool(upto),
    )


def _last_change(ctx: Context, game: Game) -> Entry:
    # One /undo too many must not wipe out the game, so only its own button takes back the start.
    if entry := ctx.services.games.last_change(game.id, oldest=2):
        return entry
    raise Refusal(f"There is nothing to undo. {code('/log')} shows what has happened.")


def _numbered(ctx: Context, game: Game, number: int) -> Entry:
    games = ctx.services.games
    logged = games.entry(game.id, number)
    if not logged or logged.undone:
        raise Refusal(f"#{number} is already undone. {code('/log')} shows what has happened.")
    if later := blocking_undo(logged.entry, games.standing(game.id, number + 1)):
        raise Refusal(
            f"#{number} cannot be undone while #{later.number} builds on it ({later.summary}). "
            f"Undo that first, or repair the counter with {code('/set')}."
        )
    return logged.entry


def gist(entry: Entry) -> str:
    return " · ".join(filter(None, [entry.summary, shortened(plain("; ".join(entry.told)), 250)]))


def _line(logged: Logged) -> str:
    entry = logged.entry
    faces = shortened(" ".join(str(face) for throw in entry.throws for face in throw.faces[:30]), 50)
    notes = [faces and f"🎲 {faces}", table_dice(entry.throws), *(f"Override: {reason}" for reason in entry.overrides)]
    text = " · ".join(filter(None, [gist(entry), *notes]))
    text = f"{strike(text)} (undone)" if logged.undone else text
    return f"{bold(f'#{entry.number}')} {entry.name}: {text}"
