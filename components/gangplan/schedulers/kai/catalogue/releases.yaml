name: KAI
title: KAI Scheduler
repository: kai-scheduler/KAI-Scheduler
releases: [v0.13.4, v0.14.7, v0.15.3, v0.16.8, v0.17.0]
traits:
  group-topology:
    versions: 0.14.0..
    about: Topology annotations on a Ray group's pod template are read.
  level-aliases:
    versions: 0.17.0..
    about: A Topology level can have an alias.
  prometheus-window-size:
    versions: 0.15.0..
    about: A shard's windowSize is written as Prometheus writes a duration, not as Go does.
spec_words: {quota: deserved, overQuotaWeight: weight, parentQueue: parent}
own_spec_keys:
  queues: [displayName, pool, preemptMinRuntime, reclaimMinRuntime]
  groups: [gpuContainer, gpuDevices, gpuFraction, gpuMemory]
queues: [default-queue, default-parent-queue]
priority_classes: {train: 50, build-preemptible: 75, build: 100, inference: 125}
resources:
  gpu: [nvidia.com/gpu, amd.com/gpu]
