"""Resolves an attack and applies it to the table."""

from collections.abc import Iterable

from referee.attack import text
from referee.attack.luck import luck
from referee.attack.odds import volley_odds
from referee.attack.planner import Planned
from referee.attack.roll import Outcome, roll
from referee.attack.scene import ATTACKER, TARGET, Scene
from referee.game.draft import Draft, Report
from referee.game.moments import Moment, mark
from referee.game.participants import shot_echo, shot_name
from referee.game.volley import Volley
from referee.markup import bold, counted, italic, plain

PHONE_SCREEN = 900  # characters


def attack(draft: Draft, weapon: str, target: str = "", situation: str = "") -> Report:
    volley = Volley.read(draft, weapon, target, situation)
    plans = volley.prepare()
    defenses, keys = volley.defenses([each.plan for each in plans])
    odds = volley_odds([each.plan for each in plans], defenses)
    outcomes = []
    for place, each in enumerate(plans):
        outcomes.append(roll(each.plan, defenses, draft.cup, f"{place + 1} "))
        defenses = outcomes[-1].defenses
    for key, left in zip(keys, defenses, strict=True):
        if volley.target and key in draft[volley.target].counters:
            draft.count(volley.target, key, left)
    _aftermath(volley, plans, outcomes)

    total = sum(sum(outcome.blows) for outcome in outcomes)
    ending = [*footnotes([each.scene for each in plans], volley.assumed), *filter(None, [luck(total, odds.result)])]
    ending = [italic(line) for line in ending]
    lines = _account(volley, plans, outcomes, text.LISTED_DICE)
    detail = _account(volley, plans, outcomes, text.MOST_LISTED_IN_DETAIL)
    if len(plain("".join(lines))) > PHONE_SCREEN:
        lines = _brief(volley, plans, outcomes)
    names = "; ".join(shot_name(shot, draft) or plain(shot_echo(shot, draft)) for shot in volley.shots)
    subject = names + (f" at {draft[volley.target].name}" if volley.target else "")
    return Report(counted(total, noun(volley, plans)), lines + ending, subject, detail if detail != lines else None)


def noun(volley: Volley, plans: list[Planned]) -> str:
    return "wound" if volley.target or any(each.plan.wound for each in plans) else "hit"


def footnotes(scenes: list[Scene], assumed: Iterable[str] = ()) -> list[str]:
    """The defaults that mattered, and the rules in play that the bot did not apply."""
    book = scenes[0].book
    defaults = [*assumed, *(default for scene in scenes for default in scene.assumed)]
    reminders = [book.label(id, x) for scene in scenes for side in scene.sides for id, x in side.terms.items()
                 if book.is_reminder(id)]  # fmt: skip
    reminders += [note for scene in scenes for side in scene.sides for note in side.notes]
    notes = {"Assumed": defaults, "Reminder, not automated": reminders}
    return [f"{title}: {', '.join(dict.fromkeys(items))}" for title, items in notes.items() if items]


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


def _aftermath(volley: Volley, plans: list[Planned], outcomes: list[Outcome]) -> None:
    draft, target = volley.draft, volley.target
    before = draft[target].health if target else None
    excess = wound(draft, target, [blow for outcome in outcomes for blow in outcome.blows]) if target else 0
    after = draft[target].health if target else None
    killed = bool(target and before and after and before.left and not after.left and fell(draft, target, excess))
    if target:
        scene = plans[0].scene
        scene.numbers["losses"] = 1 - after.models / before.models if before and after and after.left else 0
        Moment(draft, "attacked", scene, target, TARGET).run()
    for shot, (_, _, scene), outcome in zip(volley.shots, plans, outcomes, strict=True):
        scene.numbers |= {"hits": outcome.hits, "unshielded": outcome.unshielded, "wounds": sum(outcome.blows)}
        Moment(draft, "fire", scene, shot.unit, ATTACKER, target or "", shot.key).run()
    for unit_id in dict.fromkeys(shot.unit for shot in volley.shots if killed):
        Moment.alone(draft, "kill", unit_id).run()


def _account(volley: Volley, plans: list[Planned], outcomes: list[Outcome], most_dice: int) -> list[str]:
    echoes = [shot_echo(shot, volley.draft) for shot in volley.shots]
    steps = [text.steps(each, outcome, most_dice) for each, outcome in zip(plans, outcomes, strict=True)]
    if len(plans) == 1:
        return [" ".join([*echoes, *volley.echo]), "", *steps[0]]
    lines = [" ".join([f"{len(plans)} weapons", *volley.echo])]
    for echo, own in zip(echoes, steps, strict=True):
        lines += ["", echo, *own]
    return lines


def _brief(volley: Volley, plans: list[Planned], outcomes: list[Outcome]) -> list[str]:
    lines = [" ".join([counted(len(plans), "weapon"), *volley.echo]), ""]
    for shot, each, outcome in zip(volley.shots, plans, outcomes, strict=True):
        name = bold(shot.weapon.name) if shot.weapon.name else shot_echo(shot, volley.draft)
        score = f" ({each.why['hit'].title})" if "hit" in each.why else ""
        wounds = f", {bold(counted(sum(outcome.blows), 'wound'))}" if noun(volley, plans) == "wound" else ""
        lines.append(f"{name}{score} → {counted(outcome.hits, 'hit')}{wounds}")
    return lines
