"""/status, /use, /set and /next."""

from typing import Annotated

from cogs.context import Context
from cogs.options import complete_holder, complete_unit, names_from, of_chosen_unit, tracked
from cogs.recording import prompt_buttons, record
from cogs.ui.command import Faces, Option, command
from cogs.ui.reply import Button, Call, Field, Reply
from referee.game import clock, counters, uses
from referee.game.changes import clock_name
from referee.game.draft import Draft
from referee.game.state import Unit
from referee.game.units import summary
from referee.markup import bold, code
from referee.refusal import Refusal

Holder = Annotated[str, Option("A tracked unit, or army", complete_holder)]


@command("status", "The table: round, phase, and every unit's counters")
def status(ctx: Context) -> Reply:
    game, draft = ctx.running_game(), ctx.reading()
    clock.agenda(draft)
    return Reply(
        clock_name(game.table.clock, draft.book),
        "\n".join(draft.notes),
        [Field(army.name, _army_lines(draft, army)) for army in game.table.armies],
        " · ".join(filter(None, [game.name, draft.book.name])),
        [*_next_buttons(draft, game.id), *prompt_buttons(draft, game.id)],
    )


@command("use", "Use an activated or limited rule")
def use(
    ctx: Context,
    unit: Holder,
    rule: Annotated[str, Option("The rule, or any counter to spend 1 of", of_chosen_unit(uses.usables))],
    faces: Faces = "",
    choice: Annotated[str, Option("Which of the rule's options; left out, you are asked")] = "",
    on: Annotated[str, Option("The friendly units that it picks, with commas between", complete_unit)] = "",
) -> Reply:
    draft = ctx.changing(faces)
    return record(ctx, draft, uses.use(draft, draft.find(unit, or_army=True), rule, choice, on))


@command("set", "Repair or create a counter or status")
def set_counter(
    ctx: Context,
    unit: Holder,
    counter: Annotated[str, Option("Its name; a new name makes a new one", of_chosen_unit(counters.settable))],
    value: Annotated[str, Option("3, +1, -2, 2/4, on, off or remove")],
    *,
    new: bool = False,
) -> Reply:
    draft = ctx.changing()
    return record(ctx, draft, counters.set_value(draft, draft.find(unit, or_army=True), counter, value, new))


@command("next", "Go on to the next phase or round, running every effect on the way")
def next_phase(
    ctx: Context,
    to: Annotated[str, Option("round, or a phase to skip ahead to", names_from(tracked(clock.destinations)))] = "",
    faces: Faces = "",
    *,
    at: str = "",
) -> Reply:
    draft = ctx.changing(faces)
    if at and at != _time(draft):
        now = clock_name(draft.table.clock, draft.book)
        raise Refusal(f"The game has moved on to {now} since that button was made. {code('/status')} has fresh ones.")
    report = clock.advance(draft, to)
    clock.agenda(draft)
    return record(ctx, draft, report, _next_buttons(draft, ctx.running_game().id))


def _army_lines(draft: Draft, army: Unit) -> str:
    lines = [f"{bold(unit.name)} {summary(unit)}".strip() for unit in draft.table.troops(army.id)]
    return "\n".join(filter(None, [summary(army), *lines])) or "No units yet"


def _next_buttons(draft: Draft, game: int) -> list[Button]:
    steps = {"Next phase": "", "Next round": "round"} if len(draft.book.system.phases) > 1 else {"Next round": ""}
    return [Button(label, Call("next", {"to": to, "at": _time(draft)}, game)) for label, to in steps.items()]


def _time(draft: Draft) -> str:
    return f"{draft.table.clock.round} {draft.table.clock.phase}"
