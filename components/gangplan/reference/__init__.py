"""The JSON Schema and the reference pages, all made from the spec's models and the catalogue."""
