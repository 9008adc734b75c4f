name: KubeRay
title: KubeRay
repository: ray-project/kuberay
releases: [v1.4.2, v1.5.2, v1.6.2, v1.7.0]
gang_scheduler:
  key: batchScheduler
  option: --batch-scheduler
  choices: [volcano, kai-scheduler, none]
  about: The KubeRay operator's batch scheduler.
traits:
  topology-labels:
    versions: 1.5.0..
    about: Volcano's network topology labels are copied to the PodGroup.
  kai-batch-scheduler:
    versions: 1.5.0..
    about: The operator accepts kai-scheduler as its batch scheduler.
