"""The one error that users of the command are meant to see."""

import click


class InputError(click.ClickException):
    """Something the user gave is wrong. The message names the cause, and no traceback is shown."""
