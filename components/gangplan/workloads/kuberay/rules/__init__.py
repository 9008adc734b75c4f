"""Rules about Ray objects."""
