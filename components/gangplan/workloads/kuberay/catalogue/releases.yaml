name: KubeRay
releases: [v1.4.2, v1.5.2, v1.6.2, v1.7.0]
traits:
  topology-labels:
    versions: 1.5.0..
    about: Volcano's network topology labels are copied to the PodGroup.
  kai-batch-scheduler:
    versions: 1.5.0..
    about: The operator accepts kai-scheduler as its batch scheduler.
