"""The entry point of the `multiresident` command."""

import pkgutil
from importlib import import_module

import click


class Commands(click.Group):
    """The modules of a package as commands, each imported only when it is asked for."""

    def __init__(self, package: str, help: str) -> None:
        super().__init__(help=help)
        self._package = package

    def list_commands(self, ctx: click.Context) -> list[str]:
        """Return the names of the package's modules."""
        return [m.name for m in pkgutil.iter_modules(import_module(self._package).__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """Import the module of that name and return its command."""
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{self._package}.{cmd_name}").command
        return command


main = Commands(
    f"{__package__}.commands",
    help="Replay, simulate and learn from the sensor history of a home with several residents.",
)
click.version_option(package_name="multiresident")(main)
