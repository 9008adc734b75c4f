name: mpi-operator
title: Kubeflow's MPI operator
repository: kubeflow/mpi-operator
releases: [v0.8.0]
is_operator: true
gang_scheduler:
  about: The operator's flag --gang-scheduling.
signs:
  words: [mpi-operator]
  images: ['mpi-operator$']
  deployments: [mpi-operator]
