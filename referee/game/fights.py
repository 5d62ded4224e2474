"""Resolves fights between two units, or gives their odds."""

import re
from dataclasses import dataclass

import numpy as np

from referee import limits
from referee.attack.fight import Bout, Healths, Pair, bouts, fight_odds, fighter
from referee.attack.scene import ATTACKER, TARGET, Scene, Side
from referee.attack.text import footnotes, stack_line
from referee.game.attack_report import PHONE_SCREEN
from referee.game.draft import Draft, Report
from referee.game.forecast import Forecast
from referee.game.harm import fell, wound
from referee.game.moments import Moment, mark
from referee.game.participants import named_or_typed, situation_echo, unit_echo
from referee.game.state import Unit
from referee.lines.profile import Profile
from referee.lines.reader import is_profile, read_profile, read_situation
from referee.lines.tokens import tidied
from referee.markup import bold, code, counted, italic, percent, plain
from referee.names import EXACT, PARTIAL, matching
from referee.refusal import Refusal
from referee.rules.effects import Shaping, listed
from referee.rules.pack import FightSpec

ROLES = "Attacker", "Defender"
ROLLED = {"caf", "dice", "hits"}  # the stats that say which kind of roll a line is for


@dataclass
class _Combat:
    units: tuple[Unit, Unit]
    healths: Healths
    pairs: list[Pair]
    scene: Scene
    lines: list[str]


def fight(draft: Draft, attacker: str, defender: str, situation: str = "") -> Report:
    combat = _combat(draft, attacker, defender, situation)
    draft.settle()
    fought = list(bouts(combat.pairs, combat.healths, draft.cup))
    wins = [sum(bout.winner == side for bout in fought) for side in (ATTACKER, TARGET)]
    for side, unit in enumerate(combat.units):
        other = 1 - side
        blows = [pair[other].damage for pair, bout in zip(combat.pairs, fought, strict=False) if bout.winner == other]
        _aftermath(draft, unit, blows, len(fought), wins[side] < wins[other])
    rolls = [_bout_line(bout, pair) for bout, pair in zip(fought, combat.pairs, strict=False)]
    if spare := len(combat.pairs) - len(fought):
        rolls.append(f"The other {counted(spare, 'pair')} had no one left to fight.")
    ending = [italic(line) for line in footnotes([combat.scene])]
    headline, whole = f"Attacker wins {wins[0]}, defender wins {wins[1]}", combat.lines + rolls
    subject = " fights ".join(unit.name for unit in combat.units)
    if len(plain("".join(whole))) <= PHONE_SCREEN:
        return Report(headline, whole + ending, subject)
    brief = f"{counted(len(fought), 'fight')}, {len(fought) - sum(wins)} tied"
    return Report(headline, [*combat.lines, brief, *ending], subject, whole)


def fight_forecast(draft: Draft, attacker: str, defender: str, situation: str) -> Forecast:
    combat = _combat(draft, attacker, defender, situation)
    endings, destroyed = fight_odds(combat.pairs, combat.healths)
    outcomes = {
        "Attacker wins more fights": np.tril(endings, -1).sum(),
        "Defender wins more fights": np.triu(endings, 1).sum(),
        "Level": endings.trace(),
        **{f"{role} destroyed": destroyed[side] for side, role in enumerate(ROLES) if combat.healths[side]},
    }
    lines = [f"{name}: {bold(percent(chance))}" for name, chance in outcomes.items()]
    notes = map(italic, footnotes([combat.scene]))
    return Forecast(endings.sum(axis=1), "attacker win", [*combat.lines, "", *lines, *notes])


def is_fight(draft: Draft, attacker: str, defender: str) -> bool:
    """Whether the first of two lines is a fighter rather than a weapon."""
    named = ":" not in attacker and matching(attacker.partition(",")[0], draft.names(), PARTIAL)
    line = _with_caf(draft, attacker)
    terms = read_profile(line, draft.book, "unit").terms if is_profile(line, draft.book, "unit") else {}
    typed = ROLLED.intersection(terms) == {"caf"}
    return bool(draft.book.system.fight and defender and (named or typed or draft.datasheet("unit", attacker)))


def _combat(draft: Draft, attacker: str, defender: str, situation: str) -> _Combat:
    book = draft.book
    if not (spec := book.system.fight):
        raise Refusal(
            f"{book.name} has no fight rolls. For close combat, use {code('/attack')} with the weapon's scores."
        )
    facts = read_situation(situation, book)
    count = facts.target.terms.get("models", 1)
    if not (isinstance(count, int) and 1 <= count <= limits.FIGHT_PAIRS):
        raise Refusal(f"A fight takes 1 to {limits.FIGHT_PAIRS} pairs, like {code('x6')}.")
    first, about_first = named_or_typed(draft, _with_caf(draft, attacker), "attacker", Profile())
    second, about_second = named_or_typed(draft, _with_caf(draft, defender), "defender", Profile())
    if first.id == second.id:
        raise Refusal(f"{first.name} cannot fight itself. Name two units.")
    sides = (
        _side(draft, first, about_first, facts.either, facts.attacker),
        _side(draft, second, about_second, facts.target),
    )
    for unit, side in zip((first, second), sides, strict=True):
        if "lost" in side.terms:
            draft.object(f"{unit.name} is out of the battle.")

    pairs, scene, lines = _pairs(draft, spec, (first, second), sides, count)
    echo = [unit_echo(first, about_first, book), "fights", unit_echo(second, about_second, book)]
    echo += situation_echo(facts, book)
    # A typed `w1` with `x6` pairs describes each of six models, not one model that fights six times.
    first_health, second_health = (unit.health if _is_whole(unit, count) else None for unit in (first, second))
    return _Combat((first, second), (first_health, second_health), pairs, scene, [" ".join(echo), "", *lines])


def _pairs(
    draft: Draft, spec: FightSpec, units: tuple[Unit, Unit], sides: tuple[Side, Side], count: int
) -> tuple[list[Pair], Scene, list[str]]:
    """Each fight's pair, the last one's scene and the first one's stacks. Only a lone model makes pairs differ."""
    lone = [_is_one_model(unit) for unit in units]
    pairs, lines = list[Pair](), list[str]()
    for place in range(count if any(lone) else 1):
        tired = [_having_fought(side, spec.fought, place * alone) for side, alone in zip(sides, lone, strict=True)]
        scene = draft.scene(*tired)
        (own, own_stack), (other, other_stack) = (fighter(scene, side, spec) for side in (ATTACKER, TARGET))
        if pairs:
            own, other = own._replace(damage=pairs[0][ATTACKER].damage), other._replace(damage=pairs[0][TARGET].damage)
        else:
            lines = [stack_line(f"Attacker {own}", own_stack), stack_line(f"Defender {other}", other_stack)]
        pairs.append((own, other))
    if pairs[0] != pairs[-1]:
        lines.append("A lone model's foes gain a die for each fight that it has had.")
    return pairs * (count // len(pairs)), scene, lines


def _with_caf(draft: Draft, text: str) -> str:
    """A number by itself at the start of a fighter's line is its CAF."""
    bare = re.match(r"\s*[+-]\s*\d|\s*\d+\s*(,|$)", tidied(text)) and "caf" not in text.lower()
    return f"caf {text}" if bare and not matching(text, draft.names(), EXACT) else text


def _side(draft: Draft, unit: Unit, *extras: Profile) -> Side:
    """A unit with those of its weapons that count in a fight: the ones that give it dice."""

    def gives_dice(id: str) -> bool:
        effects = draft.book.rules[id].effects if id in draft.book.rules else ()
        return any(isinstance(effect, Shaping) and "fight-dice" in listed(effect.stat) for effect in effects)

    fighting = [weapon.profile.terms for weapon in unit.weapons.values() if any(map(gives_dice, weapon.profile.terms))]
    largest_last = sorted(
        (term for terms in fighting for term in terms.items()), key=lambda term: str(term[1]).zfill(9)
    )
    rules = (
        Profile({id: x}) for id, x in largest_last if id in draft.book.rules and draft.book.rules[id].kind != "stat"
    )
    return draft.side(unit, *rules, *extras)


def _is_one_model(unit: Unit) -> bool:
    return bool(unit.army and unit.health and "models" not in unit.counters)


def _is_whole(unit: Unit, pairs: int) -> bool:
    return bool(unit.health and unit.health.left and (unit.army or pairs == 1 or "models" in unit.counters))


def _having_fought(side: Side, id: str, more: int) -> Side:
    return side._replace(terms={**side.terms, id: int(side.terms.get(id) or 0) + more}) if more else side


def _aftermath(draft: Draft, unit: Unit, blows: list[int], fights: int, beaten: bool) -> None:
    if _is_whole(unit, fights):
        excess = wound(draft, unit.id, blows)
        if not draft[unit.id].counters["wounds"].value and fell(draft, unit.id, excess):
            return
    if (spec := draft.book.system.fight) and _is_one_model(unit):
        earlier = unit.statuses.get(spec.fought)
        mark(draft, unit.id, spec.fought, int((earlier and earlier.x) or 0) + fights)
    if beaten:
        Moment.alone(draft, "beaten", unit.id).run()


def _bout_line(bout: Bout, pair: Pair) -> str:
    faces = [" ".join(map(str, own)) for own in bout.faces]
    totals = [bold(total) if side == bout.winner else str(total) for side, total in enumerate(bout.totals)]
    result = "a tie"
    if bout.winner is not None:
        result = f"{ROLES[1 - bout.winner].lower()} takes {counted(pair[bout.winner].damage, 'wound')}"
    return f"🎲 {faces[0]} | {faces[1]} → {totals[0]} against {totals[1]}, {result}"
