"""The traps of a JobSet, which are also those of a TrainJob."""
