"""Reads YAML packs."""

from importlib.resources import files

import msgspec
import yaml

from referee.rules.pack import Pack

BUNDLED = ("core", "plain", "legions", "bug-army")


def read_pack(source: bytes, filename: str) -> Pack:
    return msgspec.convert(yaml.load(source, yaml.CSafeLoader), Pack)


def bundled_packs() -> list[Pack]:
    paths = (files("rules_db") / "packs" / f"{name}.yaml" for name in BUNDLED)
    return [read_pack(path.read_bytes(), path.name) for path in paths if path.is_file()]
