"""The MPI operator's releases and its setting. `training_operator` reads both MPIJobs, since they are one kind."""
