"""Volcano's own Job."""
