"""Tablemarshal's command line. Imports wait for their command, so that the console never loads Discord."""

import gzip
import io
import os
import sys
from contextlib import closing
from pathlib import Path

import click
import dotenv
import platformdirs

TOKEN_HELP = (
    "Get one at https://discord.com/developers/applications (New Application, Bot, Reset Token), "
    "and set it as DISCORD_TOKEN in the environment or in a .env file."
)


def data_folder() -> Path:
    return Path(os.environ.get("TABLEMARSHAL_DATA") or platformdirs.user_data_path("tablemarshal", False)).expanduser()


def token() -> str:
    return os.environ.get("DISCORD_TOKEN", "").strip()


@click.group(invoke_without_command=True)
@click.pass_context
def main(context: click.Context) -> None:
    """A rules assistant for tabletop wargames. Joins Discord if DISCORD_TOKEN is set, or else opens the console."""
    dotenv.load_dotenv(".env", encoding="utf-8-sig")
    if context.invoked_subcommand is None:
        if not token():
            click.echo("DISCORD_TOKEN is not set, so this is the console: the same commands, without Discord.")
        context.invoke(run if token() else console)


@main.command()
def run() -> None:
    """Connect to Discord."""
    if not token():
        raise click.ClickException(f"There is no bot token. {TOKEN_HELP}")
    import discord

    from cogs.marshal import Marshal
    from cogs.ui.client import Tablemarshal

    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        Tablemarshal(lambda: Marshal(data_folder())).run(token(), root_logger=True)
    except discord.LoginFailure:
        raise click.ClickException(f"Discord rejected the bot token. {TOKEN_HELP}") from None
    except OSError as error:
        raise click.ClickException(f"Cannot start: {error}") from None


@main.command()
def console() -> None:
    """Run the same commands in this terminal, or from a piped script."""
    from cogs.marshal import Marshal
    from cogs.ui.console import Console

    for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8")):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding=encoding, errors="replace")
    with closing(Marshal(data_folder())) as marshal:
        terminal = Console(marshal)
        if not sys.stdin.isatty():
            terminal.run(sys.stdin, echo=True)
            return
        from cogs.ui.prompt import prompted

        click.echo("Try /help. A number presses a button, /as Sam switches player, and /quit leaves.")
        terminal.run(prompted(terminal, data_folder() / "console-history.txt"), echo=False)


@main.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def check(file: Path) -> None:
    """Name the place and cause of each mistake in a YAML pack."""
    from rules_db.packs import BadPack, bundled_packs, read_pack

    try:
        pack = read_pack(file.read_bytes(), str(file), bundled_packs())
    except BadPack as mistakes:
        click.echo(mistakes, err=True)
        sys.exit(1)
    click.echo(f"{file}: {pack.name} is sound, with {len(pack.rules)} rules.")


@main.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def verify(file: Path) -> None:
    """Check that an exported game's dice came from its seed."""
    from game_db import exports
    from referee.refusal import Refusal

    try:
        click.echo(exports.verify(gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()))
    except (Refusal, OSError, EOFError) as fault:
        raise click.ClickException(str(fault)) from None


if __name__ == "__main__":
    main()
