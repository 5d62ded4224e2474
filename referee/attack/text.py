"""An attack, told step by step."""

from collections import Counter

from referee.attack.planner import Planned
from referee.attack.roll import Outcome, Thrown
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
