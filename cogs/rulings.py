"""/ruling."""

from datetime import UTC, datetime
from typing import Annotated

from cogs.context import Context
from cogs.libraries import check_manager
from cogs.lookup import CHOICES, rule_names
from cogs.ui.command import Option, command
from cogs.ui.reply import Button, Call, Field, Reply
from referee.markup import code, shortened
from referee.names import suggested
from referee.refusal import Offer, Question, Refusal
from rules_db.entries import Heading
from rules_db.register import Ruling


def _ruled_names(ctx: Context, typed: str) -> list[tuple[str, str]]:
    scope = ctx.shelf.scope
    ruled = {
        scope.label(one): one for one in ctx.library.register.ruled(ctx.shelf.owner) if one.library in scope.libraries
    }
    return [(label, ruled[label].address) for label in suggested(typed, ruled)]


@command("ruling add", "Record this server's ruling, to be shown under a rule")
def add(
    ctx: Context,
    rule: Annotated[str, Option("The rule that it is about", rule_names)],
    text: Annotated[str, Option("How you play it here; it replaces an earlier ruling")],
) -> Reply:
    check_manager(ctx, "record a ruling")
    if not text.strip():
        raise Refusal(f"A ruling needs words, like {code('/ruling add rule:Poison text:Never against drones.')}")
    heading, author = _meant(ctx, rule), ctx.who.player
    ruling = Ruling(text, author.name, author.id, datetime.now(UTC).date().isoformat())
    return _changed(ctx, f"Ruling on {heading.title}", heading, ruling)


@command("ruling remove", "Take back this server's ruling on a rule")
def remove(ctx: Context, rule: Annotated[str, Option("The rule that it is about", _ruled_names)]) -> Reply:
    check_manager(ctx, "remove a ruling")
    heading = _meant(ctx, rule, among=ctx.library.register.ruled(ctx.shelf.owner))
    if not ctx.library.register.ruling(ctx.shelf.owner, heading):
        raise Refusal(f"{heading.title} has no ruling here. {code('/ruling add')} records one.")
    return _changed(ctx, f"Removed the ruling on {heading.title}", heading, None)


def _changed(ctx: Context, title: str, heading: Heading, ruling: Ruling | None) -> Reply:
    register, options = ctx.library.register, {"rule": heading.address}
    old = register.ruling(ctx.shelf.owner, heading)
    register.set_ruling(ctx.shelf.owner, heading, ruling)
    undo = Call("ruling add", {**options, "text": old.text}) if old else Call("ruling remove", {**options})
    return Reply(
        title,
        ruling.text if ruling else "",
        [Field("It was", old.text)] if old else [],
        buttons=[Button("Undo", undo, once=True)],
        tone="rule",
    )


def _meant(ctx: Context, name: str, among: list[Heading] | None = None) -> Heading:
    """The whole rule, whatever section or value was typed. Of several, the only one in `among` needs no question."""
    scope = ctx.shelf.scope
    match = ctx.library.find(name, scope)
    rules = list(dict.fromkeys(Heading(found.library, found.name) for found in match.headings))[:CHOICES]
    if not rules:
        raise Refusal(f"No rule is called {code(shortened(name, 60))}. Type a few letters and pick from the list.")
    same = [rule for rule in rules if rule in (among or ()) and rule.name == rules[0].name]
    if match.sure or len(same) == 1:
        return rules[0] if match.sure else same[0]
    offers = [Offer(scope.label(rule), options={"rule": rule.address}) for rule in rules]
    raise Question(f"Which rule is {code(shortened(name, 60))}?", offers)
