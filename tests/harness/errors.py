"""The one error that turns into a skipped test."""


class UnavailableError(Exception):
    """This machine lacks a program or a file. The message says how to get it."""
