"""From what the user names on the command line to a checked cluster."""
