"""What each queue gets of the GPUs for a given demand, in pods that ask for one GPU and little else."""
