"""Volcano's objects as entries of a spec."""
