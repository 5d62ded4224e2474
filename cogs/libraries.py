"""/library."""

from functools import partial
from typing import Annotated

from cogs.context import Context
from cogs.options import names_from
from cogs.ui.command import Option, command
from cogs.ui.job import Job
from cogs.ui.reply import Button, Call, Reply, Upload
from referee import limits
from referee.markup import bold, code
from referee.names import EXACT, matching, pick
from referee.refusal import Offer, Question, Refusal
from rules_db.importers.libraries import Imported, summary
from rules_db.importers.uploads import import_upload
from rules_db.phrases import megabytes
from rules_db.register import HOST, Volume

NONE = "none"


def check_manager(ctx: Context, deed: str) -> None:
    if not ctx.who.manager:
        raise Refusal(f"You need the Manage Server permission to {deed}. In a DM with me, you can keep your own.")


def _visible(ctx: Context) -> dict[str, Volume]:
    return {volume.name: volume for volume in (*ctx.shelf.volumes, *ctx.library.bundled)}


def _own(ctx: Context) -> dict[str, Volume]:
    return {volume.name: volume for volume in ctx.shelf.volumes if volume.owner != HOST}


@command("library import", "Import a catalogue, a YAML pack or a page of rules")
def import_(
    ctx: Context,
    file: Annotated[Upload, Option("A BSData file or repository zip, a YAML pack, Markdown or text")],
    name: Annotated[str, Option("What to call it; importing under the same name replaces it", names_from(_own))] = "",
) -> Job:
    check_manager(ctx, "import a library")
    work = partial(import_upload, file.filename, file.content, name, ctx.library.register.folder)
    return Job(f"Importing {file.filename}", work, _shelved)


def _shelved(ctx: Context, imported: Imported) -> Reply:
    replaced = ctx.library.add(ctx.shelf.owner, imported.volumes)
    first = imported.volumes[0]
    use = Button("Put it first in this channel", Call("library use", {"name": first.id}))
    return Reply("Imported", "\n".join(summary(imported, replaced)), buttons=[use], tone="rule")


@command("library list", "The rule sets that are searched here")
def list_(ctx: Context) -> Reply:
    def line(volume: Volume) -> str:
        origin = "bundled" if volume in ctx.library.bundled else "from the host" if volume.owner == HOST else ""
        notes = [origin or megabytes(volume.size), *["first in this channel"] * (volume == ctx.shelf.chosen)]
        return f"{bold(volume.name)} ({', '.join(notes)}): {volume.counts}"

    own = _own(ctx).values()
    used = f"{megabytes(sum(volume.size for volume in own))} of {megabytes(limits.STORED_BYTES)}"
    footer = f"Quota: {len(own)} of {limits.LIBRARIES} libraries, {used}"
    return Reply("Libraries", "\n".join(map(line, _visible(ctx).values())), footer=footer, tone="rule")


@command("library use", "Search one rule set first in this channel")
def use(
    ctx: Context, name: Annotated[str, Option("A library, or none", names_from(lambda ctx: [*_visible(ctx), NONE]))]
) -> Reply:
    old = ctx.shelf.chosen
    new = None if name.lower() == NONE and name not in _visible(ctx) else _named(ctx, name)
    ctx.library.register.choose(ctx.shelf.owner, ctx.who.channel, new and new.id)
    was, now = (volume.name if volume else NONE for volume in (old, new))
    undo = Button("Undo", Call("library use", {"name": old.id if old else NONE}), once=True)
    text = f"First in this channel: {was} → {bold(now)}. The others are still searched."
    return Reply(f"Using {now}" if new else "No library comes first", text, buttons=[undo], tone="rule")


@command("library remove", "Delete one of this server's rule sets")
def remove(ctx: Context, name: Annotated[str, Option("The library to delete", names_from(_own))]) -> Reply:
    check_manager(ctx, "remove a library")
    volume = _named(ctx, name)
    if volume.owner == HOST:
        raise Refusal(f"{volume.name} is not this server's to remove. {code('/library use')} puts another first.")
    if not matching(name, [volume.name, volume.id], EXACT):
        offer = Offer(f"Remove {volume.name}", options={"name": volume.id})
        raise Question(f"Remove {volume.name}, with its rulings? That cannot be undone.", [offer])
    ctx.library.remove(volume)
    return Reply(f"Removed {volume.name}", "Games that use it go on, and their units stay.", tone="rule")


def _named(ctx: Context, name: str) -> Volume:
    return ctx.shelf.scope.libraries.get(name) or pick(name, _visible(ctx), "library")
