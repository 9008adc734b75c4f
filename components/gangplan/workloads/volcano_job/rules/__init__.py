"""Rules about Volcano Jobs."""
