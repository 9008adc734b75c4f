"""The traps that a TrainJob and its runtime add to those of a JobSet."""
