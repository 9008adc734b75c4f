"""Trainer's kinds, and the names that it looks for in a runtime."""

TRAINER_GROUP = "trainer.kubeflow.org"
TRAIN_JOB = (TRAINER_GROUP, "TrainJob")
RUNTIME = (TRAINER_GROUP, "TrainingRuntime")
CLUSTER_RUNTIME = (TRAINER_GROUP, "ClusterTrainingRuntime")

ANCESTOR = "trainer.kubeflow.org/trainjob-ancestor-step"
TRAINER = "trainer"
NODE = "node"
"""The trainer's container, and under MPI the replicated job of the workers."""
