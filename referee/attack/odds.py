"""The exact odds of a volley, from the same plans that are rolled."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from referee.attack.plan import FACES, Defenses, Health, Plan, Quantity, Test
from referee.dice.chances import NEGLIGIBLE, Chances, certain, coin, compound, die, either, plus, repeated

# For each state in which the defenses can end: the chance of that state together with each count.
Branches = dict[Defenses, Chances]


class Odds(NamedTuple):
    result: Chances  # of each number of wounds
    shields_down: float


def volley_odds(plans: Sequence[Plan], defenses: Defenses) -> Odds:
    branches = _through(plans, defenses, lambda so_far, unsaved, plan: plus(so_far, compound(unsaved, _wounds(plan))))
    down = sum(float(chances.sum()) for state, chances in branches.items() if not state.shields)
    return Odds(reduce(either, branches.values()), down)


def health_odds(plans: Sequence[Plan], defenses: Defenses, health: Health) -> Chances:
    """The chance of each number of wounds that the target really loses, given that damage does not spill."""
    branches = _through(plans, defenses, lambda so_far, unsaved, plan: _worn(so_far, unsaved, plan, health))
    return reduce(either, branches.values())


def _through(plans: Sequence[Plan], defenses: Defenses, add: Callable[[Chances, Chances, Plan], Chances]) -> Branches:
    branches = {defenses: certain(0)}
    for plan in plans:
        hits = _amount(plan.dice) if plan.scored else compound(_amount(plan.dice), _successes(plan.hit))
        following: Branches = {}
        for state, so_far in branches.items():
            for new_state, unsaved in _unsaved(plan, state, hits).items():
                _include(following, new_state, add(so_far, unsaved, plan))
        branches = following
    return branches


def _unsaved(plan: Plan, defenses: Defenses, hits: Chances) -> Branches:
    shielded: Branches = {}
    # Once the shields are down, each further hit gets through, so the rest of the array moves as one.
    for count in range(len(hits)):
        state, through = defenses.struck(count, plan)
        if not (plan.shields and state.shields):
            _include(shielded, state, np.append(np.zeros(through), hits[count:]))
            break
        _include(shielded, state, hits[count : count + 1])
    branches: Branches = {}
    each = _per_hit(plan)
    for state, passed in shielded.items():
        if passed.any():
            for new_state, wounds in _shrugged(plan, state, compound(passed, each)).items():
                _include(branches, new_state, wounds)
    return branches


def _shrugged(plan: Plan, defenses: Defenses, wounds: Chances) -> Branches:
    if not (plan.shrug and defenses.allowance):
        return {defenses: wounds}
    branches: Branches = {}
    chance = plan.shrug.chance
    for covered in range(min(defenses.allowance, len(wounds) - 1) + 1):
        cases = wounds[covered:] if covered == defenses.allowance else wounds[covered : covered + 1]
        failed = np.append(np.zeros(covered), cases * (1 - chance))
        branches[defenses._replace(allowance=defenses.allowance - covered)] = either(cases * chance, failed)
    return branches


def _per_hit(plan: Plan) -> Chances:
    """The unsaved wounds that come of one hit past the shields."""
    if plan.discard:
        return certain(0)
    unsaved = compound(coin(1 - plan.save.chance if plan.save else 1), _chained(plan.chains))
    return compound(_successes(plan.wound), unsaved) if plan.wound else unsaved


def _chained(chains: tuple[Test, ...]) -> Chances:
    """One wound and all that it sets off, by the hitting-time theorem: P(n in all) = P(n wounds spawn n-1) / n."""
    offspring = reduce(plus, (coin(chain.chance) for chain in chains), certain(0))
    total, spawned = [0.0], offspring
    while len(spawned) >= (size := len(total)) and (chance := spawned[size - 1] / size) > NEGLIGIBLE:
        total.append(chance)
        spawned = np.convolve(spawned, offspring).astype(np.float64)
    return np.array(total)


def _blow(plan: Plan) -> Chances:
    """The damage of one unsaved wound."""
    damage = _amount(plan.damage)
    return compound(damage, coin(1 - plan.ignore.chance)) if plan.ignore else damage


def _further(plan: Plan) -> Chances:
    """The unsaved wounds from the one more hit roll that a landed wound gives."""
    return compound(_successes(plan.hit), _per_hit(plan.follow_up)) if plan.repeat else certain(0)


def _wounds(plan: Plan) -> Chances:
    """All the damage that comes of one unsaved wound."""
    blow = _blow(plan)
    return either(blow[:1], plus(np.append(0.0, blow[1:]), compound(_further(plan), blow))) if plan.repeat else blow


def _worn(lost: Chances, unsaved: Chances, plan: Plan, health: Health) -> Chances:
    """The wounds lost, after a random number of further blows."""
    blow = _blow(plan)
    lands = float(blow[1:].sum())
    # Landed blows are alike, so only their number matters, and each takes at least one wound.
    per_wound = compound(coin(lands), plus(certain(1), compound(_further(plan), coin(lands))))
    landed = compound(unsaved, per_wound)
    size = health.left + 1
    moves = [
        (chance / lands, np.array([health.left - Health(left, health.per_model).after(damage).left
                                   for left in range(health.left, -1, -1)]))
        for damage, chance in enumerate(blow) if damage and chance
    ]  # fmt: skip
    current, total = either(lost, np.zeros(size)), np.zeros(size)
    for chance in landed[:size]:
        total += chance * current
        current = np.sum([np.zeros(size), *(np.bincount(to, current * share, size) for share, to in moves)], axis=0)
    total[-1] += landed[size:].sum() * lost.sum()
    return total


def _successes(test: Test) -> Chances:
    """What one die of a test is worth."""
    total = np.array([1 - test.chance])
    for face in FACES & test.passes:
        worth = reduce(_times, map(_amount, test.worth(face)), certain(1))
        total = either(total, test.chance_of(face) * worth)
    return total


def _times(first: Chances, second: Chances) -> Chances:
    products = np.outer(np.arange(len(first)), np.arange(len(second)))
    return np.bincount(products.ravel(), np.outer(first, second).ravel()).astype(np.float64)


def _amount(quantity: Quantity) -> Chances:
    rolled = repeated(die(quantity.sides), quantity.dice) if quantity.dice else certain(0)
    return np.bincount([quantity.given(total) for total in range(len(rolled))], rolled).astype(np.float64)


def _include(branches: Branches, state: Defenses, chances: Chances) -> None:
    branches[state] = either(branches[state], chances) if state in branches else chances
