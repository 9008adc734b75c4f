traits:
  default-gang-tier:
    versions: ..1.14.0
    about: A PodGroup's highestTierAllowed defaults to 1.
  hard-topology-in-plugin:
    versions: 1.14.0..
    about: Only the network-topology-aware plugin holds a gang to a HyperNode.
  preempt-skips-topology-gangs:
    versions: 1.14.0..
    about: The preempt action does nothing for a gang that has a networkTopology.
  pod-topology-annotations:
    versions: 1.13.0..
    about: The PodGroup of plain pods takes its networkTopology from their annotations.
  hcclrank-job-plugin:
    versions: 1.12.3..
    about: A Job can have the hcclrank plugin.
  ray-job-plugin:
    versions: 1.13.0..
    about: A Job can have the ray plugin.
  mpi-without-worker:
    versions: 1.15.0..
    about: A Job with the mpi plugin needs no worker task.
  optional-min-partitions:
    versions: 1.14.3..1.15.0, 1.15.1..
    about: Without minPartitions a task needs all its replicas. Otherwise its minAvailable is, and must be, 0.
  job-name-patterns:
    versions: 1.14.0..
    about: The Job's CRD checks the form of the names that it refers to.
  tier-name-pattern:
    versions: 1.14.0..1.15.0
    about: A Job's highestTierName must be a DNS subdomain.
resources:
  # A plugin hands these out by rules of its own.
  shared-devices: [volcano.sh/]
typed_keys:
  scheduling.volcano.sh/group-min-member: {type: int}
  sla-waiting-time: {type: duration}
  volcano.sh/cooldown-time: {type: duration}
  volcano.sh/network-topology-highest-tier: {type: int}
  volcano.sh/preemptable: {type: bool}
  volcano.sh/sla-waiting-time: {type: duration}
