"""What a change means: two inputs compared by what the cluster would do with them, and not by their text."""
