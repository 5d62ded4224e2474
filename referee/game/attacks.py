"""Resolves an attack and applies it to the table."""

from collections.abc import Callable

from referee.attack import text
from referee.attack.luck import luck_line
from referee.attack.plan import Defenses, Plan
from referee.attack.planner import Planned
from referee.attack.roll import Outcome, roll, roll_from_saves, roll_to_saves
from referee.attack.scene import ATTACKER, TARGET
from referee.game.attack_report import attack_report, noun
from referee.game.draft import Draft, Prompt, Report
from referee.game.harm import fell, wound
from referee.game.moments import Moment
from referee.game.state import Pending, Unit
from referee.game.volley import Volley
from referee.lines.profile import Situation
from referee.lines.reader import read_situation
from referee.markup import bold, code, counted
from referee.refusal import Refusal


def attack(draft: Draft, weapon: str, target: str = "", situation: str = "", pause: str = "") -> Report:
    volley = Volley.read(draft, weapon, target, situation)
    if pause and not (volley.target and draft[volley.target].army):
        raise Refusal(f"An attack can wait for its saves only on a tracked unit, like {code('target:Wolf')}.")
    plans = volley.prepare()
    defenses, _ = volley.defenses([each.plan for each in plans])
    outcomes = _rolled(
        volley, plans, lambda place, plan, left, step: (roll_to_saves if pause else roll)(plan, left, draft.cup, step)
    )
    _after_firing(volley, plans, outcomes)
    if pause and volley.target and any(outcome.to_save for outcome in outcomes):
        return _paused(volley, volley.target, plans, outcomes)
    _after_saves(volley, plans, outcomes)
    total = sum(sum(outcome.blows) for outcome in outcomes)
    fortune = luck_line(total, [each.plan for each in plans], defenses)
    return attack_report(volley, plans, outcomes, counted(total, noun(volley, plans)), fortune)


def saves(draft: Draft, unit: str = "", situation: str = "", attack: str = "") -> Report:
    """Finishes an attack that stopped at the saves, against the target as it now stands."""
    target, number = _waiting(draft, unit, attack)
    pending, more = target.pending[number], read_situation(situation, draft.book)
    if target.army != draft.army:
        draft.object(f"These saves are {draft[target.army].name}'s to roll.")
    draft.settle()
    draft.put(target.id, "pending", number, None)
    for shot in pending.shots:
        if shot.unit not in draft.table.units:
            draft.add(Unit(shot.unit, pending.attacker))
    facts = Situation(*(then | now for then, now in zip(pending.situation, more, strict=True)))
    volley = Volley(
        draft, list(pending.shots), target.id, facts, pending.about_target, [f"at {bold(target.name)}, from #{number}"]
    )
    plans = volley.plans()

    def resumed(place: int, plan: Plan, left: Defenses, step: str) -> Outcome:
        return roll_from_saves(plan, Outcome(left, pending.saves[place], to_save=pending.saves[place]), draft.cup, step)

    outcomes = _rolled(volley, plans, resumed)
    _after_saves(volley, plans, outcomes)
    return attack_report(volley, plans, outcomes, counted(sum(sum(outcome.blows) for outcome in outcomes), "wound"))


def save_prompts(unit: Unit) -> list[Prompt]:
    return [
        Prompt(f"Roll saves: {unit.name}" + f" (#{number})" * (len(unit.pending) > 1), "saves", {"attack": number})
        for number in unit.pending
    ]


def _rolled(
    volley: Volley, plans: list[Planned], roller: Callable[[int, Plan, Defenses, str], Outcome]
) -> list[Outcome]:
    """Each weapon in turn, against what the one before it left of the target's defenses."""
    defenses, keys = volley.defenses([each.plan for each in plans])
    outcomes = []
    for place, each in enumerate(plans):
        outcomes.append(roller(place, each.plan, defenses, f"{place + 1} "))
        defenses = outcomes[-1].defenses
    for key, left in zip(keys, defenses, strict=True):
        if volley.target and key in volley.draft[volley.target].counters:
            volley.draft.count(volley.target, key, left)
    return outcomes


def _after_firing(volley: Volley, plans: list[Planned], outcomes: list[Outcome]) -> None:
    if volley.target:
        Moment(volley.draft, "attacked", plans[0].scene, volley.target, TARGET).run()
    for shot, each, outcome in zip(volley.shots, plans, outcomes, strict=True):
        each.scene.numbers |= {"hits": outcome.hits, "unshielded": outcome.unshielded}
        Moment(volley.draft, "fire", each.scene, shot.unit, ATTACKER, volley.target or "", shot.key).run()


def _after_saves(volley: Volley, plans: list[Planned], outcomes: list[Outcome]) -> None:
    draft, target, scene = volley.draft, volley.target, plans[0].scene
    blows = [blow for outcome in outcomes for blow in outcome.blows]
    if not (target and blows and (before := draft[target].health) and before.left):
        return
    excess = wound(draft, target, blows)
    if (after := draft[target].health) and after.left:
        if excess:
            draft.notes.append(f"{counted(excess, 'wound')} lost: damage does not spill to another model.")
        scene.numbers |= {"wounds": sum(blows), "losses": 1 - after.models / before.models}
        Moment(draft, "damaged", scene, target, TARGET).run()
    elif fell(draft, target, excess):
        for unit_id in dict.fromkeys(shot.unit for shot in volley.shots):
            Moment.alone(draft, "kill", unit_id).run()


def _paused(volley: Volley, target: str, plans: list[Planned], outcomes: list[Outcome]) -> Report:
    draft, owed = volley.draft, tuple(outcome.to_save for outcome in outcomes)
    attacker, (first, second, third) = draft[volley.shots[0].unit].name, volley.situation
    pending = Pending(attacker, tuple(volley.shots), owed, (first, second, third), volley.about_target)
    draft.put(target, "pending", str(draft.table.entries + 1), pending)
    draft.prompts += save_prompts(draft[target])[-1:]
    draft.notes += dict.fromkeys(text.stack_line(*each.why["save"]) for each in plans if "save" in each.why)
    draft.notes.append(f"Over to {draft[draft[target].army].name}: tap below, or give real dice to {code('/saves')}.")
    return attack_report(volley, plans, outcomes, f"{counted(sum(owed), 'save')} to roll", wounds_known=False)


def _waiting(draft: Draft, name: str, number: str) -> tuple[Unit, str]:
    """The attack that is meant: the one named, or else the player's own that has waited longest."""
    units = [draft.find(name)] if name else draft.table.troops()
    waiting = [(unit, own) for unit in units for own in unit.pending if number in ("", own)]
    if not waiting:
        raise Refusal(f"No attack is waiting for those saves. One waits when it is made with {code('pause:true')}.")
    unit, number = min(waiting, key=lambda each: (each[0].army != draft.army, int(each[1])))
    draft.involved[unit.id] = None
    return unit, number
