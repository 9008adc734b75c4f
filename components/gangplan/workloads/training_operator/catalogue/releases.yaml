name: training-operator
title: Kubeflow's training operator
repository: kubeflow/trainer
releases: [v1.9.4]
is_operator: true
gang_scheduler:
  about: The operator's flag --gang-scheduler-name.
signs:
  words: [training-operator]
  images: ['training-operator$']
  deployments: [training-operator]
