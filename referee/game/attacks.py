"""Resolves an attack and applies it to the table."""

from collections.abc import Callable

from referee.attack import text
from referee.attack.luck import luck_line
from referee.attack.plan import Defenses, Plan
from referee.attack.planner import Planned
from referee.attack.roll import Outcome, roll, roll_from_saves, roll_to_saves
from referee.attack.scene import ATTACKER, TARGET
from referee.game.draft import Draft, Prompt, Report
from referee.game.moments import Moment, mark
from referee.game.participants import shot_echo, shot_name
from referee.game.state import Pending, Unit
from referee.game.volley import Volley
from referee.lines.profile import Situation
from referee.lines.reader import read_situation
from referee.markup import bold, code, counted, italic, plain, shortened
from referee.refusal import Refusal

PHONE_SCREEN = 900  # characters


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
    return _report(volley, plans, outcomes, counted(total, noun(volley, plans)), fortune)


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
    return _report(volley, plans, outcomes, counted(sum(sum(outcome.blows) for outcome in outcomes), "wound"))


def save_prompts(unit: Unit) -> list[Prompt]:
    return [Prompt(f"Roll saves: {unit.name}", "saves", {"attack": number}) for number in unit.pending]


def noun(volley: Volley, plans: list[Planned]) -> str:
    return "wound" if volley.target or any(each.plan.wound for each in plans) else "hit"


def wound(draft: Draft, unit_id: str, blows: list[int]) -> int:
    """Takes the blows off a unit's wounds, and returns how many wounds were left over."""
    if not (before := draft[unit_id].health):
        return 0
    health = before
    for blow in blows:
        health = health.after(blow)
    draft.count(unit_id, "wounds", health.left)
    return sum(blows) - (before.left - health.left)


def fell(draft: Draft, unit_id: str, excess: int) -> bool:
    """Runs what follows a unit's last wound, and says whether it is out of combat."""
    Moment.alone(draft, "killed", unit_id, excess=excess).run()
    if draft[unit_id].counters["wounds"].value:
        return "reserve" in draft[unit_id].statuses
    mark(draft, unit_id, "destroyed")
    return True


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
    return _report(volley, plans, outcomes, f"{counted(sum(owed), 'save')} to roll", wounds_known=False)


def _waiting(draft: Draft, name: str, number: str) -> tuple[Unit, str]:
    """The attack that is meant: the one named, or else the player's own that has waited longest."""
    units = [draft.find(name)] if name else draft.table.troops()
    waiting = [(unit, own) for unit in units for own in unit.pending if number in ("", own)]
    if not waiting:
        raise Refusal(f"No attack is waiting for those saves. One waits when it is made with {code('pause:true')}.")
    unit, number = min(waiting, key=lambda each: (each[0].army != draft.army, int(each[1])))
    draft.involved[unit.id] = None
    return unit, number


def _report(
    volley: Volley,
    plans: list[Planned],
    outcomes: list[Outcome],
    headline: str,
    fortune: str = "",
    wounds_known: bool = True,
) -> Report:
    draft = volley.draft
    ending = [
        italic(line) for line in (*text.footnotes([each.scene for each in plans], volley.assumed), fortune) if line
    ]
    lines = _account(volley, plans, outcomes, text.LISTED_DICE)
    detail = _account(volley, plans, outcomes, text.MOST_LISTED_IN_DETAIL)
    if plans[1:] and len(plain("".join(lines))) > PHONE_SCREEN:
        lines = _brief(volley, plans, outcomes, wounds_known and noun(volley, plans) == "wound")
    names = "; ".join(shot_name(shot, draft) or plain(shot_echo(shot, draft)) for shot in volley.shots)
    subject = shortened(names, 150) + (f" at {draft[volley.target].name}" if volley.target else "")
    return Report(headline, lines + ending, subject, detail if detail != lines else None)


def _account(volley: Volley, plans: list[Planned], outcomes: list[Outcome], most_dice: int) -> list[str]:
    echoes = [shot_echo(shot, volley.draft) for shot in volley.shots]
    steps = [text.steps(each, outcome, most_dice) for each, outcome in zip(plans, outcomes, strict=True)]
    if len(plans) == 1:
        return [" ".join([*echoes, *volley.echo]), "", *steps[0]]
    lines = [" ".join([f"{len(plans)} weapons", *volley.echo])]
    for echo, own in zip(echoes, steps, strict=True):
        lines += ["", echo, *own]
    return lines


def _brief(volley: Volley, plans: list[Planned], outcomes: list[Outcome], with_wounds: bool) -> list[str]:
    lines = [" ".join([counted(len(plans), "weapon"), *volley.echo]), ""]
    for shot, each, outcome in zip(volley.shots, plans, outcomes, strict=True):
        name = bold(shot.weapon.name) if shot.weapon.name else shot_echo(shot, volley.draft)
        score = f" ({each.why['hit'].title})" if "hit" in each.why else ""
        wounds = f", {bold(counted(sum(outcome.blows), 'wound'))}" if with_wounds else ""
        lines.append(f"{name}{score} → {counted(outcome.hits, 'hit')}{wounds}")
    return lines
