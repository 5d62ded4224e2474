"""An attack, told step by step."""

from collections import Counter
from collections.abc import Iterable

from referee.attack.planner import Planned
from referee.attack.roll import Outcome, Thrown
from referee.attack.scene import Scene
from referee.lines.profile import Profile, echo
from referee.markup import bold, strike

LISTED_DICE = 24
MOST_LISTED_IN_DETAIL = 300


def shown(thrown: Thrown, most: int = LISTED_DICE) -> str:
    """Faces in the order thrown, or a tally of many. Successes are bold, and re-rolled dice are struck out."""

    def styled(face: int, text: str) -> str:
        return strike(text) if face in thrown.rerolled else bold(text) if face in thrown.passes else text

    if len(thrown.faces) <= most:
        faces = " ".join(styled(face, str(face)) for face in thrown.faces)
    else:
        faces = ", ".join(styled(face, f"{face}s: {count}") for face, count in sorted(Counter(thrown.faces).items()))
    return f"{thrown.caption} {faces}".strip()


def stack_line(title: str, entries: list[str]) -> str:
    unmodified = len(entries) == 1 and title.endswith(entries[0].removeprefix("base"))
    return f"{bold(title)}: {' · '.join(entries)}" if entries and not unmodified else bold(title)


def dice_line(thrown: list[Thrown], result: str, most: int = LISTED_DICE) -> str:
    faces = "; ".join(shown(each, most) for each in thrown)
    return f"🎲 {faces} → {result}" if faces else f"→ {result}"


def steps(planned: Planned, outcome: Outcome, most: int = LISTED_DICE) -> list[str]:
    lines = []
    for step in outcome.steps:
        if not (why := planned.why.get(step.name)):
            continue
        lines.append(stack_line(*why))
        if step.thrown:
            lines.append(dice_line(step.thrown, step.result, most))
        elif step.result and step.name != "dice":
            lines[-1] += f" → {step.result}"
    return lines


def stacks(planned: Planned) -> list[str]:
    return [stack_line(*why) for why in planned.why.values()]


def footnotes(scenes: list[Scene], assumed: Iterable[str] = ()) -> list[str]:
    """The defaults that mattered, and whatever was in play that the bot did not apply."""
    book, sides = scenes[0].book, [side for scene in scenes for side in scene.sides]
    terms = [term for side in sides for term in side.terms.items()]
    heeded = {tweak for scene in scenes for tweak in scene.heeded}
    # A unit's own G or B is for whichever roll calls on it, and this may not be one.
    idle = (tweak for side in sides for tweak in side.tweaks if tweak.stat not in book.system.defenses)
    notes = {
        "Assumed": [*assumed, *(default for scene in scenes for default in scene.assumed)],
        "No effect here": [echo(Profile(tweaks=(tweak,)), book) for tweak in idle if tweak not in heeded],
        "Reminder, not automated": [
            *(book.label(id, x) for id, x in terms if book.is_reminder(id)),
            *(note for side in sides for note in side.notes),
        ],
        "Reminder, partly automated": [book.label(id, x) for id, x in terms if book.rules[id].manual],
    }
    return [f"{title}: {', '.join(dict.fromkeys(items))}" for title, items in notes.items() if items]
