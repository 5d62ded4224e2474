"""Follows the links between a game's files, and applies the modifiers that hold for every army."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

from msgspec.structs import replace

from rules_db.importers.infos import Info, info_of
from rules_db.importers.prose import cleaned_name
from rules_db.importers.selections import whole_number
from rules_db.importers.tree import Modifier, Node, Nodes, Top, modifiers_of

ENTRY_TYPES = ("unit", "model", "upgrade")
_JOINED = (
    *("modifiers", "modifier_groups", "constraints", "rules", "profiles", "info_links", "info_groups"),
    *("category_links", "selection_entries", "selection_entry_groups", "entry_links"),
)


def within(node: Node) -> Iterator[Node]:
    """Everything that is written inside a node, without following links."""
    waiting = [node]
    for each in waiting:
        yield each
        waiting += each.rules + each.profiles + each.info_links + each.info_groups + each.options + each.force_entries


def parts_of(top: Top) -> Nodes:
    shared = top.shared_rules + top.shared_profiles + top.shared_info_groups + top.shared_selection_entry_groups
    own = top.rules + top.profiles + top.info_links + top.info_groups + top.options + top.force_entries
    return shared + top.shared_selection_entries + own + top.category_entries + top.publications


class Links:
    def __init__(self, tops: Sequence[Top]) -> None:
        nodes = [node for top in tops for part in parts_of(top) for node in within(part)]
        shared = (entry for top in tops for entry in top.shared_selection_entries)
        for entry in chain(shared, *(node.selection_entries for node in (*tops, *nodes))):
            entry.type = entry.type if entry.type in ENTRY_TYPES else "upgrade"  # groups are told by having none
        self._by_id = {node.id: node for node in nodes if node.id}
        self.broken = sum(bool(node.target_id) and node.target_id not in self._by_id for node in nodes)
        self.options, self.infos = cache(self._options), cache(self._infos)

    def name_of(self, id: str) -> str:
        return cleaned_name(self._by_id[id].name) if id in self._by_id else ""

    def followed(self, node: Node) -> Node:
        """A link's target, with all that the link adds. A broken link stands for itself, since it has a name."""
        if target := self._by_id.get(node.target_id):
            joined = {part: getattr(target, part) + added for part in _JOINED if (added := getattr(node, part))}
            node = replace(target, hidden=node.hidden or target.hidden, **joined) if joined or node.hidden else target
        return modified(node)

    def keywords(self, node: Node) -> tuple[str, ...]:
        return tuple(self.name_of(link.target_id) or cleaned_name(link.name) for link in node.category_links)

    def _options(self, node: Node) -> Nodes:
        return tuple(map(self.followed, node.options))

    def _infos(self, node: Node) -> tuple[Info, ...]:
        """The rules and profiles that it has in every army."""
        found: list[Info] = []
        for each in map(self.followed, node.rules + node.profiles + node.info_links + node.info_groups):
            if not is_conditional(each):
                is_group = each.rules or each.profiles or each.info_links or each.info_groups
                found += self.infos(each) if is_group else [info_of(each)] if each.type != "infogroup" else []
        return tuple(found)


def is_conditional(node: Node) -> bool:
    return node.hidden or any(modifier.field == "hidden" and depends for modifier, depends in modifiers_of(node))


def fewest(node: Node, certain: bool = False) -> int:
    """How many of it its parent must take. With `certain`, none if some army may take fewer."""
    least = [
        each for each in node.constraints if (each.type, each.field, each.scope) == ("min", "selections", "parent")
    ]
    if not least or node.hidden:
        return 0
    changed = (each for each, _ in modifiers_of(node) if each.type != "increment")
    if certain and any(each.field in ("hidden", *(limit.id for limit in least)) for each in changed):
        return 0
    return max(whole_number(limit.value, 0) for limit in least)


def modified(node: Node) -> Node:
    for modifier, depends in modifiers_of(node):
        if depends:
            continue
        if modifier.field == "name":
            node = replace(node, name=_applied(modifier, node.name))
        elif modifier.field == "description":
            node = replace(node, description=_applied(modifier, node.description))
        elif modifier.field == "hidden":
            node = replace(node, hidden=modifier.value in (True, "true"))
        elif node.characteristics:
            cells = (
                replace(cell, text=_applied(modifier, cell.text)) if cell.type_id == modifier.field else cell
                for cell in node.characteristics
            )
            node = replace(node, characteristics=tuple(cells))
    return node


def _applied(modifier: Modifier, text: str) -> str:
    value = str(modifier.value)
    match modifier.type:
        case "set":
            return value
        case "append":
            return text + modifier.join + value
        case "prepend":
            return value + modifier.join + text
        case "replace" if modifier.arg:
            return text.replace(modifier.arg, value, 1)
        case "increment" | "decrement" if text.isdecimal() and value.isdecimal():
            return str(whole_number(text) + whole_number(value) * (1 if modifier.type == "increment" else -1))
    return text
