"""The exceptions. Their messages are those of the `jali` command."""


class Error(Exception):
    """The base of Jali's own exceptions."""


class UsageError(Error, ValueError):
    """Wrong usage or unusable input, such as a key of the wrong length."""


class SourceError(UsageError):
    """Source that does not assemble. Each error reads `FILE:LINE:COLUMN: error: ...`."""


class InvalidError(Error, ValueError):
    """A key failed its check."""


class FaultError(Error):
    """The core trapped or ran out of cycles, or model and RTL diverged."""


class NotResidentError(UsageError):
    """A resident key has left its core. The package then sends it again, so no caller sees this."""
