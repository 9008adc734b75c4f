"""The jobs of Kubeflow's training operator, and the MPI operator's MPIJob, which has the same group and kind."""
