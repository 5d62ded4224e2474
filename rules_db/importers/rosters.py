"""Finds the units in a roster. A selection's type cannot be trusted, so its profiles decide."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace
from rapidfuzz import fuzz

from referee.game.datasheet import Ability
from rules_db.importers.infos import Info, abilities_in, info_of, statlines_in
from rules_db.importers.prose import cleaned_name
from rules_db.importers.tree import Node
from rules_db.statlines import Carried, Muster, Statline, typed_keywords


@dataclass
class _Models:
    """Identical models or, with a number of none, what belongs to their unit as a whole."""

    stats: Statline | None
    number: int
    keywords: list[str]
    infos: list[Info] = field(default_factory=list)
    weapons: list[Carried] = field(default_factory=list)


class Roster(NamedTuple):
    units: list[Muster]
    abilities: tuple[Ability, ...]  # of the whole army
    settings: list[str]


def read_roster(top: Node) -> Roster:
    units, infos, settings = [], [], []
    for force in _forces(top):
        infos += _infos(force)
        for selection in force.selections:
            if found := list(_Unit(selection).musters()):
                units += found
            else:
                infos += [info for node in _within(selection) for info in _infos(node)]
                settings.append(cleaned_name(selection.name))
    return Roster(units, abilities_in(infos), list(dict.fromkeys(filter(None, settings))))


class _Unit:
    def __init__(self, selection: Node) -> None:
        self._name = cleaned_name(selection.custom_name or selection.name)
        self._whole = _Models(None, 0, _keywords(selection))
        self._models: list[_Models] = []
        self._attached: list[Node] = []
        self._visit(selection, self._whole, [])

    def musters(self) -> Iterator[Muster]:
        """One for each kind of model that is hurt differently, then any unit that was bought inside this one."""
        kinds: dict[tuple[str, ...], list[_Models]] = {}
        for models in self._models:
            hurt = (models.stats.cell("w"), models.stats.cell("sv")) if models.stats else next(iter(kinds), ())
            kinds.setdefault(hurt, []).append(models)
        for place, alike in enumerate(sorted(kinds.values(), key=_bulk, reverse=True)):
            yield self._muster(alike, main=not place)
        for selection in self._attached:
            yield from _Unit(selection).musters()

    def _muster(self, alike: list[_Models], main: bool) -> Muster:
        numbers: Counter[Statline | None] = Counter()
        for models in alike:
            numbers[models.stats] += models.number
        stats = max(numbers, key=lambda each: (each is not None, numbers[each]))
        shared = [each if main else replace(each, uses=0, refill=None) for each in abilities_in(self._whole.infos)]
        own = abilities_in(info for models in alike for info in models.infos)
        weapons = [carried._replace(bearer=stats) for carried in self._whole.weapons if main]
        return Muster(
            self._name if main or not stats else stats.name,
            stats,
            numbers.total(),
            typed_keywords(alike[0].keywords, self._whole.keywords),
            tuple({each.name: each for each in (*shared, *own)}.values()),
            (*(carried for models in alike for carried in models.weapons), *weapons),
        )

    def _visit(self, node: Node, holder: _Models, offered: list[Statline]) -> None:
        """`offered` holds the profiles of the selections around this one, for a model that has none."""
        infos, number = _infos(node), _number(node)
        offered = statlines_in(infos, "unit") or offered
        children = [child for child in node.selections if _number(child)]
        if _is_models(node):
            stats = max(offered, key=lambda each: fuzz.WRatio(each.name, node.name), default=None)
            holder = _Models(stats, number, _keywords(node))
            self._models.append(holder)
        holder.infos += infos
        # A weapon's number counts the whole selection, except where one stands for one each.
        number = holder.number if number == 1 and holder.number else number
        holder.weapons += [Carried(weapon, number, holder.stats) for weapon in statlines_in(infos, "weapon")]
        for child in children:
            if _stands_alone(child):
                self._attached.append(child)
            else:
                self._visit(child, holder, offered)


def _is_models(node: Node) -> bool:
    profiled, holds_models = _has_stats(node), any(child.type == "model" for child in node.selections)
    if node.type == "model":
        return profiled or not holds_models
    if node.type == "unit":
        return not any(each.type == "model" or _has_stats(each) for each in _within(node) if each is not node)
    return profiled and not holds_models


def _stands_alone(node: Node) -> bool:
    holds_models = any(child.type == "model" for child in node.selections)
    return node.type == "unit" or (node.type != "model" and holds_models and _has_stats(node))


def _has_stats(node: Node) -> bool:
    return bool(statlines_in(_infos(node), "unit"))


def _bulk(alike: list[_Models]) -> int:
    wounds = alike[0].stats.cell("w") if alike[0].stats else ""
    return sum(models.number for models in alike) * (int(wounds) if wounds.isdecimal() else 1)


def _number(node: Node) -> int:
    whole = node.number.strip().partition(".")[0]
    return int(whole[:9]) if whole.isdecimal() else 1


def _infos(node: Node) -> list[Info]:
    return [info_of(each) for each in node.rules + node.profiles if not each.hidden]


def _keywords(node: Node) -> list[str]:
    return [cleaned_name(category.name) for category in node.categories]


def _within(node: Node) -> Iterator[Node]:
    yield node
    for child in node.selections:
        yield from _within(child)


def _forces(node: Node) -> Iterator[Node]:
    for force in node.forces:
        yield force
        yield from _forces(force)
