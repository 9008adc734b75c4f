"""Kubeflow Trainer, which makes a JobSet from a TrainJob and its runtime."""
