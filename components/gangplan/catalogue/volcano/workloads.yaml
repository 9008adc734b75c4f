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
