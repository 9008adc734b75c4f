"""YAML in and out: values that remember their line, and text that stays text."""
