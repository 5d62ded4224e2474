"""Emphasis that users cannot forge.

Replies are plain strings in which private-use characters mark emphasis. Each front end escapes the whole string and
only then turns the marks into its own formatting, so text is safe without anyone remembering to escape it.
"""

import re

BOLD, ITALIC, STRIKE, CODE = MARKS = "\ue000", "\ue001", "\ue002", "\ue003"
_ANY_MARK = re.compile(f"[{''.join(MARKS)}]")


def bold(text: object) -> str:
    return f"{BOLD}{text}{BOLD}"


def italic(text: object) -> str:
    return f"{ITALIC}{text}{ITALIC}"


def strike(text: object) -> str:
    return f"{STRIKE}{text}{STRIKE}"


def code(text: object) -> str:
    return f"{CODE}{text}{CODE}"


def plain(text: str) -> str:
    return _ANY_MARK.sub("", text)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def percent(chance: float) -> str:
    """Never rounds a chance to a certainty."""
    if chance < 1e-15 or chance > 1 - 1e-12:
        return f"{chance:.0%}"
    return "<0.1%" if chance < 0.0005 else ">99.9%" if chance > 0.9995 else f"{chance:.1%}"
