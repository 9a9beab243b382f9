"""The one kind of error that is the user's to fix."""

from typing import Any


class UserError(ValueError):
    """Bad input. The message names the cause and is shown as plain text, with no traceback."""

    def __reduce__(self) -> tuple[Any, ...]:
        # Whatever a subclass's constructor takes, the error can come back from a worker process.
        return ValueError.__new__, (type(self), *self.args), vars(self)
