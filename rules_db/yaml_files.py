"""YAML that remembers its lines, and refuses what would be misread or grow without bound."""

import re
from collections.abc import Sequence
from typing import Any

import msgspec
import yaml

DEEPEST = 20
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
# What pasting from a chat or a page leaves behind. PyYAML reads a no-break space as a letter, and so may see no error.
_NO_BREAK_SPACE = re.compile(rb"^[ -]*+(?:[\w-]+:)?\xc2\xa0", re.MULTILINE)
_SLIPS = {
    re.compile(rb"[ -]*\t"): "this line is indented with a tab, and YAML takes only spaces",
    re.compile(rb"(\xef\xbb\xbf)? *```"): "this line is a Markdown code fence, so delete it and its pair",
}


class BadYaml(ValueError):
    def __init__(self, cause: str, lines_before: int = 0) -> None:
        super().__init__(cause)
        self.line = lines_before + 1


class Document:
    def __init__(self, source: bytes) -> None:
        try:
            _screen(source)
            loader = _Loader(source)
            self._root = loader.get_single_node()
            _refuse_repeated_keys(self._root)
            self.data: Any = loader.construct_document(self._root) if self._root else None
        except yaml.MarkedYAMLError as error:
            raise _explained(error, source) from None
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
            line = _line(marked)
        return line + 1


def located(error: msgspec.ValidationError) -> tuple[list[str | int], str]:
    """The path to a value that does not fit, and the cause."""
    cause, _, place = str(error).partition(" - at ")
    path = [int(step) if step.isdigit() else step for step in re.findall(r"(?<=[.\[])[\w-]+", place)]
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", cause):
        key = unknown[1]
        return [*path, key], "unknown key" if key == key.lower() else "unknown key; keys are in lower case"
    if "matching regex" in cause:
        return path, "an id is lower-case letters and digits, joined by hyphens"
    return path, cause[0].lower() + cause[1:]


def _explained(error: yaml.MarkedYAMLError, source: bytes) -> BadYaml:
    number = error.problem_mark.line if error.problem_mark else 0
    line = b"".join(source.splitlines()[number : number + 1])
    slips = (cause for slip, cause in _SLIPS.items() if slip.match(line))
    return BadYaml(next(slips, f"not valid YAML: {error.problem}"), number)


def _line(part: Any) -> int:
    return int(part.start_mark.line)


def _screen(source: bytes) -> None:
    """Looks at the stream before anything is built from it."""
    if found := _NO_BREAK_SPACE.search(source):
        cause = "this line has a no-break space, as pasted text often does, so retype its spaces"
        raise BadYaml(cause, source.count(b"\n", 0, found.start()))
    depth = 0
    for event in yaml.parse(source, _Loader):
        if isinstance(event, yaml.AliasEvent):
            raise BadYaml("aliases (*name) can expand without bound, so write the value out", _line(event))
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > DEEPEST:
            raise BadYaml(f"nested more than {DEEPEST} deep", _line(event))


def _refuse_repeated_keys(node: yaml.Node | None) -> None:
    """PyYAML would silently keep the last."""
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            _refuse_repeated_keys(item)
    elif isinstance(node, yaml.MappingNode):
        seen = set()
        for key, value in node.value:
            if str(key.value) in seen:
                raise BadYaml(f"the key `{key.value}` is given twice", _line(key))
            seen.add(str(key.value))
            _refuse_repeated_keys(value)
