"""`scripts/demo`."""

import asyncio
import signal
import socket
import threading
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from multiresident_engine.home import Change

from .hass import Hass
from .household import evening_zone, fast_forward, household, install, play, to_time
from .isolation import LOOPBACK, isolate, relay

RESTART = 100
"""The exit code with which Home Assistant asks to be started again."""


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8123, help="[default: 8123]")
def main(port: int) -> None:
    """Run a real Home Assistant with Multi-Resident and a simulated household, until Ctrl-C."""
    try:
        outside = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise click.ClickException(f"{error.strerror}. Choose another --port.") from error
    isolate()
    # SIGINT too, since a shell starts a background job with it ignored.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    click.echo("Starting Home Assistant...")
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="multiresident-demo-"))
        present = datetime.now(UTC)
        hass, changes = household(Path(folder), present, evening_zone(present))
        stack.enter_context(hass)
        click.echo("Learning from the household's last three days...")
        rest = install(hass, changes)
        fast_forward(hass, rest, until=(present := datetime.now(UTC)))
        play(hass, changes, since=present)
        threading.Thread(target=asyncio.run, args=[_serve(outside, hass)], daemon=True).start()
        click.echo(
            f"\n    Open http://{LOOPBACK}:{outside.getsockname()[1]}/enter/{hass.password}\n\n"
            f"The link signs you in (as demo, with the password {hass.password}).\n"
            "Anna and Ben are simulated and move in real time. It is evening where they live.\n"
            "Ctrl-C stops the demo and deletes its data."
        )
        while hass.process.wait() == RESTART:
            click.echo("Restarting Home Assistant...")
            _restart(hass, changes)
        raise click.ClickException(f"Home Assistant has stopped:\n{hass.log.read_text()}")


def _restart(hass: Hass, changes: Sequence[Change]) -> None:
    hass.clock = to_time(present := datetime.now(UTC))
    if (hass.folder / "safe-mode").exists():
        # It loads no custom integration, so there is no driver to wait for.
        hass.launch()
    else:
        hass.start()
        play(hass, changes, since=present)


async def _serve(outside: socket.socket, hass: Hass) -> None:
    await (await relay(outside, hass.port)).serve_forever()


if __name__ == "__main__":
    main(prog_name="scripts/demo")
