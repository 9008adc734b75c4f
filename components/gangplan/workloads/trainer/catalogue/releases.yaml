name: Trainer
title: Kubeflow Trainer
repository: kubeflow/trainer
releases: [v2.1.0, v2.2.1, v2.3.0]
is_operator: true
gang_scheduler: null
traits:
  runtime-patches:
    versions: 2.2.0..
    about: A TrainJob changes its runtime by runtimePatches, not by labels, annotations and podTemplateOverrides.
  resources-counted:
    versions: 2.2.0..
    about: A PodGroup's minResources counts resourcesPerNode.
  resources-merged:
    versions: 2.3.0..
    about: resourcesPerNode is merged into the runtime's resources, where before it replaced them.
signs:
  words: [trainer.kubeflow.org/]
  api_groups: [trainer.kubeflow.org]
  images: ['trainer-controller-manager$']
comparison:
  known_groups: ['trainer\.kubeflow\.org']
