"""Findings and rules, printed for people and for programs."""
