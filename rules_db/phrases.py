"""Sizes and lists, as replies state them."""

from collections.abc import Iterable


def megabytes(size: int) -> str:
    return f"{max(size / 1e6, 0.1 if size else 0):,.1f} MB".replace(".0 ", " ")


def listed(names: Iterable[str], most: int = 12) -> str:
    distinct = list(dict.fromkeys(names))
    return ", ".join(distinct[:most]) + (f" and {len(distinct) - most:,} more" if len(distinct) > most else "")
