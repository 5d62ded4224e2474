"""Rounds and phases."""

import re

from msgspec.structs import replace

from referee.game.attacks import save_prompts
from referee.game.changes import clock_name
from referee.game.draft import Draft, Prompt, Report
from referee.game.moments import Moment
from referee.game.orders import reminder
from referee.game.roll_offs import is_rolled
from referee.game.state import Clock, Unit
from referee.game.uses import ready
from referee.markup import bold, code
from referee.names import pick
from referee.refusal import Refusal
from referee.rules.effects import Remind


def start(draft: Draft) -> None:
    system = draft.book.system
    _set(draft, Clock(system.first_round, next(iter(system.phases)), running=True))


def stop(draft: Draft) -> None:
    _set(draft, replace(draft.table.clock, running=False))


def destinations(draft: Draft) -> dict[str, str]:
    phases = draft.book.system.phases
    return {"round": next(iter(phases)), **{name: id for id, name in phases.items()}}


def advance(draft: Draft, to: str = "") -> Report:
    """Goes on to the next phase, or through every phase up to the one named."""
    to = re.sub(r"\b(next|phase)\b", "", to.lower()).replace("turn", "round").strip()
    if numbered := re.fullmatch(r"(?:round)?\s*(\d{1,9})", to):
        if int(numbered[1]) != (following := draft.table.clock.round + 1):
            raise Refusal(f"The next round is {following}, and the game goes one at a time: {code('/next to:round')}.")
        to = "round"
    goal = pick(to, destinations(draft), "phase") if to else None
    for unit in draft.table.troops():
        if unit.pending:
            draft.object(f"{unit.name} still has saves to roll.")
    draft.settle()
    _step(draft)
    while goal and draft.table.clock.phase != goal:
        _step(draft)
    return Report(clock_name(draft.table.clock, draft.book), [])


def agenda(draft: Draft) -> None:
    """Notes what the table's own units can or must do in this phase, each with its prompt."""
    phase = draft.table.clock.phase
    draft.notes += reminder(draft)
    for id, check in draft.book.system.checks.items():
        if check.roll_off == phase and not is_rolled(draft.table, id):
            draft.prompts.append(Prompt(f"Roll {check.name}", "check", {"kind": id}))
    for unit in draft.table.troops():
        draft.prompts += save_prompts(unit)
    for unit in _present(draft):
        moment = Moment.alone(draft, phase, unit.id)
        for effect, held in moment.due():
            if isinstance(effect, Remind):
                moment.remind(effect, held)
        if names := ready(draft, unit):
            draft.notes.append(f"{bold(unit.name)} can use {', '.join(names)}.")
            draft.prompts += [
                Prompt(f"{name}: {unit.name}", "use", {"unit": unit.name, "rule": name}) for name in names
            ]


def _step(draft: Draft) -> None:
    clock, phases = draft.table.clock, list(draft.book.system.phases)
    following = phases[phases.index(clock.phase) + 1 :] if clock.phase in phases else []
    if following:
        _set(draft, replace(clock, phase=following[0]))
        _refill(draft, "phase")
    else:
        _everyone(draft, "round-end")
        _set(draft, replace(clock, round=clock.round + 1, phase=phases[0]))
        _refill(draft, "phase", "round")
        _everyone(draft, "round-start")
    _everyone(draft, draft.table.clock.phase)


def _everyone(draft: Draft, name: str) -> None:
    for unit in list(draft.table.units.values()):
        moment = Moment.alone(draft, name, unit.id)
        due = [] if "lost" in moment.scene.sides[0].terms else moment.due()
        moment.run([(effect, held) for effect, held in due if not isinstance(effect, Remind)])


def _present(draft: Draft) -> list[Unit]:
    return [unit for unit in draft.table.troops() if not unit.is_lost(draft.book)]


def _refill(draft: Draft, *when: str) -> None:
    for unit in (*draft.table.armies, *_present(draft)):
        for key, counter in unit.counters.items():
            if counter.refill in when and counter.max is not None and counter.value != counter.max:
                draft.count(unit.id, key, counter.max)


def _set(draft: Draft, clock: Clock) -> None:
    draft.table = replace(draft.table, clock=clock)
