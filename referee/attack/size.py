"""Keeps a volley small enough to roll at once."""

import math
from collections.abc import Sequence

from referee import limits
from referee.attack.plan import Plan, Quantity, Test
from referee.markup import code
from referee.refusal import Refusal


def refuse_huge(plans: Sequence[Plan]) -> None:
    """Goes by averages, so that no attack is refused by chance."""
    split = f"Split it into smaller ones, like {code('200 4+')}."
    if (dice := sum(max(plan.dice.most, plan.dice.dice) for plan in plans)) > limits.ATTACK_DICE:
        raise Refusal(f"That could be {dice:,} dice, and an attack stops at {limits.ATTACK_DICE:,}. {split}")
    if sum(map(_throws, plans)) > limits.ATTACK_THROWS:
        raise Refusal(f"All the steps of that attack would take over {limits.ATTACK_THROWS:,} dice. {split}")


def _throws(plan: Plan) -> float:
    dice = _average(plan.dice)
    hits = dice if plan.scored else dice * _successes(plan.hit)
    saves = hits * _successes(plan.wound) if plan.wound else hits
    wounds = saves * (1 - plan.save.chance if plan.save else 1) / (1 - sum(chain.chance for chain in plan.chains))
    each = 1 + len(plan.chains) + plan.damage.dice + (_average(plan.damage) if plan.ignore else 0)
    return dice + hits + saves + wounds * (each + (_throws(plan.follow_up) if plan.repeat else 0))


def _successes(test: Test) -> float:
    return sum(test.chance_of(face) * math.prod(map(_average, test.worth(face))) for face in test.passes)


def _average(quantity: Quantity) -> float:
    return max(0, quantity.plus + quantity.dice * (quantity.sides + 1) / 2) * quantity.factor
