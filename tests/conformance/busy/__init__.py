"""Busy clusters from seeds, and what the real schedulers do with them."""
