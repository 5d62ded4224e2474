"""What a catalogue's units are sure to have, whichever options a player takes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from rules_db.importers.infos import Info, statlines_in
from rules_db.importers.links import Links, fewest
from rules_db.importers.prose import cleaned_name
from rules_db.importers.selections import Selection, musters
from rules_db.importers.tree import Node, Top
from rules_db.statlines import Muster, Statline, typed_keywords

ENTRY_TYPES = ("unit", "model", "upgrade")


class Found(NamedTuple):
    muster: Muster
    whole: bool  # a unit as it is bought, not a model within one
    catalogue: str
    options: frozenset[Statline]  # every weapon that it might have


class Units:
    def __init__(self, links: Links, tops: Sequence[Top]) -> None:
        self._links = links
        self._found: dict[tuple[str, object], list[Found]] = defaultdict(list)
        self._reached: set[str] = set()
        self._has_models, self._armoury = cache(self._holds_models), cache(self._weapons_within)
        for top in tops:
            for entry in links.options(top):
                self._visit(entry, top, None)
        # A library's shared entries are units too, except those that are only parts of others.
        shared = [(entry, top) for top in tops for entry in top.shared_selection_entries]
        for entry, top in sorted(shared, key=lambda each: each[0].type != "unit"):
            if entry.id not in self._reached:
                self._visit(links.followed(entry), top, None)

    def __iter__(self) -> Iterator[Found]:
        """Each name once for each statline, with only what it has wherever it appears."""
        for found in self._found.values():
            alike = [each for each in found if each.whole] or found
            options = frozenset().union(*(each.options for each in found))
            yield alike[0]._replace(muster=_in_common([each.muster for each in alike]), options=options)

    def _visit(self, node: Node, top: Top, around: Selection | None) -> None:
        """`around` holds what the entries above this one give to their models."""
        if not self._has_models(node):
            return
        self._reached.add(node.id)
        if node.type in ENTRY_TYPES:
            whole = around is None or node.type == "unit"
            around = Selection("", "unit", 1, (), ()) if around is None or whole else around
            self._record(node, top, around, whole)
            infos = tuple(info for info in self._links.infos(node) if info.kind != "weapon")
            keywords = typed_keywords(self._links.keywords(node), around.keywords)
            around = around._replace(keywords=keywords, infos=around.infos + infos)
        for option in self._links.options(node):
            self._visit(option, top, around)

    def _record(self, node: Node, top: Top, around: Selection, whole: bool) -> None:
        own = statlines_in(self._links.infos(node), "unit")
        if not (whole or own):
            return
        least = self._least(node, 1)
        selection = least if whole else around._replace(name=least.name, children=(least,))
        if not (muster := next(musters(selection), None)):
            return
        named = [(muster, whole)] if muster.stats and (whole or node.type == "model") else []
        for stats in own:
            alone = muster.models == 1 and muster.stats == stats
            named.append(
                (replace(muster, name=stats.name, stats=stats, models=1, weapons=muster.weapons * alone), False)
            )
        for each, is_whole in named:
            key = each.name, each.stats and each.stats.cells
            self._found[key].append(Found(each, is_whole, cleaned_name(top.name), self._armoury(node)))

    def _least(self, node: Node, number: int) -> Selection:
        infos = self._links.infos(node)
        if node.type == "upgrade" and statlines_in(infos, "weapon"):
            infos = tuple(info for info in infos if info.kind != "rule")  # those are the weapon's traits
        children = tuple(self._required(node, number))
        least = Selection(cleaned_name(node.name), node.type, number, self._links.keywords(node), infos, children)
        if node.type == "unit" and least.is_models and not least.stats:
            return least._replace(children=children + tuple(self._any_of(node, number)))
        return least

    def _required(self, node: Node, number: int) -> Iterator[Selection]:
        for option in self._links.options(node):
            models = self._has_models(option)
            least = fewest(option, certain=not models)
            if option.type in ENTRY_TYPES:
                yield from [self._least(option, least * number)] if least else []
            elif not option.hidden and (models or least):
                required = list(self._required(option, number))
                yield from required
                if models and (short := least * number - sum(each.number for each in required)) > 0:
                    yield from self._any_of(option, short)

    def _any_of(self, group: Node, number: int) -> Iterator[Selection]:
        """Models of the player's choice, with what all the choices share."""
        if choices := [_flattened(self._least(option, number)) for option in self._choices(group)]:
            first, *others = choices
            shared = [{_likeness(info) for info in other.infos} for other in others]
            infos = tuple(info for info in first.infos if all(_likeness(info) in each for each in shared))
            keywords = tuple(word for word in first.keywords if all(word in other.keywords for other in others))
            yield Selection(first.name, "model", min(each.number for each in choices), keywords, infos)

    def _choices(self, group: Node) -> Iterator[Node]:
        for option in self._links.options(group):
            if self._has_models(option) and not option.hidden:
                yield from [option] if option.type in ENTRY_TYPES else self._choices(option)

    def _holds_models(self, node: Node) -> bool:
        if node.type == "model" or statlines_in(self._links.infos(node), "unit"):
            return True
        return any(map(self._has_models, self._links.options(node)))

    def _weapons_within(self, node: Node) -> frozenset[Statline]:
        own = frozenset(statlines_in(self._links.infos(node), "weapon"))
        return own.union(*map(self._armoury, self._links.options(node)))


def _flattened(choice: Selection) -> Selection:
    """Its first models, holding all that they carry."""
    models = next((each for each in choice.within() if each.is_models), choice)
    return models._replace(infos=tuple(info for each in models.within() for info in each.infos))


def _likeness(info: Info) -> object:
    return info.statline.cells if info.kind == "unit" else info


def _in_common(alike: list[Muster]) -> Muster:
    first = min(alike, key=lambda muster: muster.models)
    if len(others := list(dict.fromkeys(alike))) == 1:
        return first
    # A category that is missing in a few places was forgotten there.
    keywords = dict.fromkeys(word for muster in others for word in muster.keywords)
    return replace(
        first,
        keywords=tuple(word for word in keywords if 2 * sum(word in each.keywords for each in others) >= len(others)),
        abilities=tuple(one for one in first.abilities if all(one in each.abilities for each in others)),
        weapons=tuple(one for one in first.weapons if all(one in each.weapons for each in others)),
    )
