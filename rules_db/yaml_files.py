"""YAML that remembers its lines, and refuses what would be misread or grow without bound."""

from collections.abc import Sequence
from typing import Any

import yaml

DEEPEST = 20
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class BadYaml(ValueError):
    def __init__(self, cause: str, mark: Any = None) -> None:
        super().__init__(cause)
        self.line: int = mark.line + 1 if mark else 1


class Document:
    def __init__(self, source: bytes) -> None:
        try:
            _screen(source)
            loader = _Loader(source)
            self._root = loader.get_single_node()
            _refuse_repeated_keys(self._root)
            self.data: Any = loader.construct_document(self._root) if self._root else None
        except yaml.MarkedYAMLError as error:
            raise BadYaml(f"not valid YAML: {error.problem}", error.problem_mark) from None
        except yaml.YAMLError:
            raise BadYaml("not a text file in UTF-8") from None
        except ValueError as error:
            raise error if isinstance(error, BadYaml) else BadYaml(f"not valid YAML: {error}") from None

    def line_of(self, path: Sequence[str | int]) -> int:
        """The line of the deepest part of a path that exists."""
        node, line = self._root, 0
        for step in path:
            if isinstance(node, yaml.SequenceNode) and isinstance(step, int):
                marked = node = node.value[step]
            elif isinstance(node, yaml.MappingNode) and (
                pairs := [pair for pair in node.value if pair[0].value == str(step)]
            ):
                marked, node = pairs[0]
            else:
                break
            line = marked.start_mark.line
        return line + 1


def _screen(source: bytes) -> None:
    """Looks at the stream before anything is built from it."""
    depth = 0
    for event in yaml.parse(source, _Loader):
        if isinstance(event, yaml.AliasEvent):
            raise BadYaml("aliases (*name) can expand without bound, so write the value out", event.start_mark)
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > DEEPEST:
            raise BadYaml(f"nested more than {DEEPEST} deep", event.start_mark)


def _refuse_repeated_keys(node: yaml.Node | None) -> None:
    """PyYAML would silently keep the last."""
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            _refuse_repeated_keys(item)
    elif isinstance(node, yaml.MappingNode):
        seen = set()
        for key, value in node.value:
            if str(key.value) in seen:
                raise BadYaml(f"the key `{key.value}` is given twice", key.start_mark)
            seen.add(str(key.value))
            _refuse_repeated_keys(value)
