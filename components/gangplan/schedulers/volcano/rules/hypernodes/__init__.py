"""Rules about HyperNodes."""
