# yaml-language-server: $schema=../docs/reference/spec.schema.json
# Two small racks on Volcano, through KubeRay's own integration. The policy is derived from what the spec uses.
extends: base.yaml

volcano: {version: v1.15.1, scheduler: {}}
kuberay: {batchScheduler: volcano}

nodes:
  r1: {type: h100, count: 5, labels: {network.example.com/spine: s1, network.example.com/rack: r1}}
  r2: {type: h100, count: 2, labels: {network.example.com/spine: s1, network.example.com/rack: r2}}

queues:
  research: {deserved: sum}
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
