traits:
  job-gangs:
    versions: 0.14.1..
    about: The pods of a Kubernetes Job share a PodGroup, whose size an annotation can set.
  strict-subgroup-names:
    versions: 0.15.0..
    about: A subgroup's name must be a DNS label.
  segments-counted:
    versions: 0.16.6..
    about: The subgroup of a PyTorchJob's workers counts its segments, where before it counted their pods.
  optional-segments:
    versions: 0.16.7..
    about: A PyTorchJob's segments beyond its minimum need no pods.
  scaling-groups-counted:
    versions: 0.15.2..
    about: The subgroup of a Grove scaling group counts its cliques, where before it had no minimum.
  leader-segment-counted:
    versions: 0.16.6..
    about: The segment of a LeaderWorkerSet's leader counts its subgroups, where before it counted their pods.
  eviction-delays:
    versions: 0.17.0..
    about: Annotations set a PodGroup's preemptionDelay and stalenessGracePeriod.
  skip-podgrouper:
    versions: 0.15.0..
    about: An annotation on a pod, or on any of its owners, keeps the pod-grouper away from it.
  sidecars-counted:
    versions: 0.14.6..0.15.0, 0.15.3..
    about: A sidecar's requests are added to those of the containers, where before it counted as an init container.
  dra-extended-resources:
    versions: 0.17.0..
    about: A request for an extended resource can be met by the devices of a DeviceClass.
gpu_share_annotations: [gpu-fraction, gpu-memory]
typed_keys:
  kai.scheduler/batch-min-member: {type: int}
  kai.scheduler/preemptibility: {type: string, choices: [preemptible, non-preemptible]}
  kai.scheduler/preemption-delay: {type: duration}
  kai.scheduler/staleness-grace-period: {type: duration}
