# Four racks on KAI. The trainer stays under one spine, with each of its worker groups in a rack of its own.
extends: base.yaml

kai: {version: v0.17.0}

nodes:
  r1:
    count: 3
    labels: {network.example.com/spine: s1, network.example.com/rack: r1}
    allocatable: &h100 {cpu: 96, memory: 1Ti, nvidia.com/gpu: 8}
  r2:
    count: 3
    labels: {network.example.com/spine: s1, network.example.com/rack: r2}
    allocatable: *h100
  r3:
    count: 3
    labels: {network.example.com/spine: s2, network.example.com/rack: r3}
    allocatable: *h100
  r4:
    count: 3
    labels: {network.example.com/spine: s2, network.example.com/rack: r4}
    allocatable: *h100

queues:
  research:
    deserved: {nvidia.com/gpu: 96}
  pretraining:
    deserved: {nvidia.com/gpu: 64}
    weight: 3
  experiments:
    deserved: {nvidia.com/gpu: 32}
    limit: {memory: 6Ti, nvidia.com/gpu: 48}

ray:
  trainer:
    groups:
      learners: {placement: {topology: fabric, required: rack}}
      rollouts: {placement: {topology: fabric, required: rack}}
  sweep:
    manifest: ray/sweep.yaml
    queue: experiments
    priorityClass: interactive
