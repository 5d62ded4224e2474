"""/rule and /search."""

from typing import Annotated

from cogs.context import Context
from cogs.rule_card import RuleCard, rule_button
from cogs.ui.command import Option, Private, command
from cogs.ui.reply import Button, Call, Field, Reply
from referee.markup import code, shortened
from rules_db.entries import Heading
from rules_db.index import Mention
from rules_db.library import Scope
from rules_db.spelling import WORD

ALIKE = 3
CHOICES = 8
COMPLETIONS = 25
RESULTS_PER_PAGE = 5


def rule_names(ctx: Context, typed: str) -> list[tuple[str, str]]:
    scope = ctx.library.scope(ctx.system)
    return [(scope.label(heading), heading.address) for heading in ctx.library.complete(typed, scope)[:COMPLETIONS]]


@command("rule", "Look up a rule or profile")
def rule(
    ctx: Context,
    name: Annotated[str, Option("The rule's name; typos are fine", complete=rule_names)],
    private: Private = False,
    *,
    turn: bool = False,
) -> Reply:
    scope = ctx.library.scope(ctx.system)
    match = ctx.library.find(name, scope)
    if not match.headings:
        return _no_such_rule(name, ctx.library.search(name, scope, RESULTS_PER_PAGE), scope, private)
    if not match.sure:
        return _choices(name, match.headings[:CHOICES], scope, private)
    heading, *alike = match.headings
    entry = ctx.library.entry(heading)
    rulebook = ctx.rulebooks.get(heading.library)
    automation = rulebook.automation(entry.rule_id) if rulebook else ""
    card = RuleCard(heading, entry, scope.libraries[heading.library], automation, private)
    return card.reply(match.spare, tuple(alike[:ALIKE]), replaces=turn)


@command("search", "Find the rules whose text mentions some words")
def search(ctx: Context, text: Annotated[str, Option("Words to find, such as: rout roll")], *, page: int = 0) -> Reply:
    scope = ctx.library.scope(ctx.system)
    number = max(page, 1)
    end = number * RESULTS_PER_PAGE
    found = ctx.library.search(text, scope, end + 1)
    shown = found[end - RESULTS_PER_PAGE : end]
    if not shown:
        advice = f"Try fewer or other words. For a name that you cannot spell, use {code('/rule')}."
        return Reply("Nothing found", f"No rule mentions {_quoted(text)}. {advice}", tone="refusal", private=True)
    turns = [("Previous", number - 1)] * (number > 1) + [("More", number + 1)] * (len(found) > end)
    return Reply(
        f"Rules that mention {_quoted(text)}",
        fields=_snippets(shown, scope),
        footer=f"Page {number}" if turns else "",
        buttons=_buttons([mention.heading for mention in shown], scope, private=False)
        + [Button(label, Call("search", {"text": text, "page": to}), primary=True) for label, to in turns],
        tone="rule",
        replaces=page > 0,
    )


def _choices(name: str, headings: tuple[Heading, ...], scope: Scope, private: bool) -> Reply:
    return Reply(
        "Which rule do you mean?",
        "\n".join([f"The nearest to {_quoted(name)}:", *(f"• {scope.label(heading)}" for heading in headings)]),
        buttons=_buttons(list(headings), scope, private),
        tone="question",
        private=True,
    )


def _no_such_rule(name: str, mentions: list[Mention], scope: Scope, private: bool) -> Reply:
    advice = "These mention it:" if mentions else f"Type a few letters and pick from the list, or {code('/search')}."
    return Reply(
        "No such rule",
        f"No rule is called {_quoted(name)}. {advice}",
        fields=_snippets(mentions, scope),
        buttons=_buttons([mention.heading for mention in mentions], scope, private),
        tone="refusal",
        private=True,
    )


def _snippets(mentions: list[Mention], scope: Scope) -> list[Field]:
    return [Field(scope.label(heading), snippet) for heading, snippet in mentions]


def _buttons(headings: list[Heading], scope: Scope, private: bool) -> list[Button]:
    """A button names its game only when two share a title."""
    titles = [heading.title.casefold() for heading in headings]
    return [
        rule_button(scope.label(heading) if titles.count(title) > 1 else heading.title, heading, private)
        for heading, title in zip(headings, titles, strict=True)
    ]


def _quoted(text: str) -> str:
    return f"“{shortened(' '.join(WORD.findall(text)), 60)}”"
