"""The traps of Kubeflow's jobs."""
