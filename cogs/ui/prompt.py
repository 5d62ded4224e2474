"""The console's line editor, with history and completion."""

from collections.abc import Iterator
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory

from cogs.ui.command import COMMANDS
from cogs.ui.console import Console
from cogs.ui.reply import Call
from cogs.ui.typed import split_command, split_options


class CommandCompleter(Completer):
    def __init__(self, console: Console) -> None:
        self._console = console

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor.lstrip()
        command, rest = split_command(line)
        if not command or not (rest or line.endswith(" ")):
            for name, each in COMMANDS.items():
                if name.startswith(line.removeprefix("/").lower()):
                    yield Completion(f"/{name} ", -len(line), display_meta=each.description)
            return
        options, word = dict(split_options(command, rest)), rest.rpartition(" ")[2]
        if focused := next(reversed(options), None) or next(iter(command.parameters), None):
            call = Call(command.name, {name: text.strip() for name, text in options.items()})
            for label, value in self._console.marshal.complete(call, focused, self._console.who):
                yield Completion(value, -len(options.get(focused, "")), label)
        for name, parameter in command.parameters.items():
            if name not in options and parameter.shown.startswith(word.lower()):
                yield Completion(f"{parameter.shown}:", -len(word), display_meta=parameter.option.description)


class DiscreetHistory(FileHistory):
    def append_string(self, string: str) -> None:
        command, _ = split_command(string)
        if not (command and command.secret):
            super().append_string(string)


def prompted(console: Console, history: Path) -> Iterator[str]:
    session: PromptSession[str] = PromptSession(history=DiscreetHistory(history), completer=CommandCompleter(console))
    while True:
        try:
            yield session.prompt(f"{console.who.player.name}> ")
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
