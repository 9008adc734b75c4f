"""Errors that Pulumi prints without a traceback."""

import pulumi

from gangplan.findings import InputError


class UsageError(pulumi.InputPropertiesError, pulumi.RunError):
    """A Python program needs the one base class for that, and the plugin for other languages the other."""

    def __init__(self, message: str) -> None:
        super().__init__(message, [])


class SpecError(InputError, UsageError):
    """It carries every finding."""
