# Two small racks on Volcano, through KubeRay's own integration. The policy is derived from what the spec uses.
extends: base.yaml

volcano: {version: v1.15.1, scheduler: {}}
kuberay: {batchScheduler: volcano}

nodes:
  r1:
    count: 5
    labels: {network.example.com/spine: s1, network.example.com/rack: r1}
    allocatable: &h100 {cpu: 96, memory: 1Ti, nvidia.com/gpu: 8}
  r2:
    count: 2
    labels: {network.example.com/spine: s1, network.example.com/rack: r2}
    allocatable: *h100

queues:
  research:
    deserved: {nvidia.com/gpu: 56}
  pretraining:
    deserved: {nvidia.com/gpu: 40}
  experiments:
    deserved: {nvidia.com/gpu: 16}
    limit: {nvidia.com/gpu: 24}

ray:
  trainer:
    placement: {required: rack}
  sweep:
    manifest: ray/sweep.yaml
    queue: experiments
    priorityClass: interactive
    scoring: spread
