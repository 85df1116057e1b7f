"""One module for each benchmark, which it exposes as `command`."""

from ...cli import Commands

command = Commands(__name__, help="Measure the product, and compare it with the published methods.")
