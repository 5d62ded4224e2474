"""Wounds taken, and what follows the last one."""

from referee.game.draft import Draft
from referee.game.moments import Moment, mark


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
