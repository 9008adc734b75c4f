"""One module a command, each named for the command that it defines."""
