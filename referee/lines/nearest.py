"""What a word that is not understood was most likely meant to be."""

from typing import NamedTuple

from rapidfuzz import fuzz, process

from referee.lines.tokens import Token
from referee.names import squashed, words
from referee.rules.rulebook import Rulebook

PART_OF_A_NAME = 90  # as likely as a typo with this similarity


class Nearest(NamedTuple):
    name: str
    first: Token  # of the words that it replaces
    last: Token


def nearest(tokens: list[Token], at: int, book: Rulebook) -> Nearest | None:
    spans = [
        tokens[start:end]
        for start in range(max(0, at - 2), at + 1)
        for end in range(at + 1, min(at + 3, len(tokens)) + 1)
        if all(token.kind == "word" for token in tokens[start:end])
    ]
    spellings, found = list(book.vocabulary), list[tuple[float, Nearest]]()
    for span in spans:
        typed = squashed(" ".join(token.text for token in span))
        cutoff = 65 if len(span) == 1 else 80
        if near := process.extractOne(typed, spellings, scorer=fuzz.ratio, score_cutoff=cutoff):
            found.append((near[1] + 5 * len(span), Nearest(book.label(book.vocabulary[near[0]][0]), span[0], span[-1])))
    if spans and (name := _completed(tokens, at, book)):
        found.append((PART_OF_A_NAME, Nearest(name, tokens[at], tokens[at])))
    return max(found, key=lambda each: each[0])[1] if found else None


def _completed(tokens: list[Token], at: int, book: Rulebook) -> str:
    """The shortest name with a word that begins like this one: `inf`, or `shields` in `shields 2`."""
    typed, counted = squashed(tokens[at].text), "number" in (token.kind for token in tokens[at + 1 : at + 2])
    rules = (book.rules[id] for ids in book.vocabulary.values() for id in ids) if len(typed) > 2 else ()
    fitting = (rule for rule in rules if any(word.startswith(typed) for word in words(rule.bare_name)))
    best = min(fitting, key=lambda rule: (counted and rule.x != "number", len(rule.bare_name)), default=None)
    return best.bare_name if best else ""
