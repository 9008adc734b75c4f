"""Rules that hold for every kind that gangplan knows."""
