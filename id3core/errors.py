"""The one kind of error that is the user's to fix."""


class UserError(ValueError):
    """Bad input. The message names the cause and is shown as plain text, with no traceback."""
