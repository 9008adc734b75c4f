# Read from Volcano's source at each release below. `versions` is from..before; left out, it means all of them.
name: Volcano
title: Volcano
repository: volcano-sh/volcano
is_extensible: true
releases: [v1.12.4, v1.13.3, v1.14.4, v1.15.1]
spec_words: {capability: limit, affinity: nodeGroups}
own_spec_keys:
  queues: [guarantee, nodeGroups, policy, reclaimable]
  topologies: [hyperNodes]
queues: [default, root]

traits:
  label-discovery:
    versions: 1.13.0..
    about: The controller can make HyperNodes from node labels. Before, that source panics it.
  nodegroup-hierarchy:
    versions: 1.13.0..
    about: nodegroup has strict and enableHierarchy, and takes the queue from the PodGroup.
  pod-scoring:
    versions: 1.13.0..
    about: A pod can choose to pack or spread by annotation.
  tier-names:
    versions: 1.14.0..
    about: HyperNodes have a tierName.
  hypernode-binpack:
    versions: 1.14.0..
    about: network-topology-aware packs HyperNodes by their resources.
  sub-groups:
    versions: 1.14.0..
    about: PodGroups have a subGroupPolicy.
  chart-scheduler-tag:
    versions: 1.15.0..
    about: The chart can give the scheduler an image tag of its own.
  unbounded-root:
    versions: 1.14.2..
    about: An unset capability on root is unlimited, not the size of the cluster.
