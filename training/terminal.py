"""What a command tells the user on the side, so that its output can be piped."""

from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress


def note(text: str) -> None:
    """Point out something that does not stop the command."""
    click.echo(f"Note: {text}", err=True)


def progress(console: Console | None = None) -> Progress:
    """Return a bar that shows only in a terminal, and only while it runs."""
    # Imported late, since every reader of a recording imports this module for `note`.
    from rich.console import Console
    from rich.progress import Progress

    console = console or Console(stderr=True)
    return Progress(console=console, transient=True, disable=not console.is_terminal)
