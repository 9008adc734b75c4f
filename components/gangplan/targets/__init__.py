"""The forms in which compiled objects leave gangplan, other than through Pulumi."""
