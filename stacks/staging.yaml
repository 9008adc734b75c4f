# yaml-language-server: $schema=../docs/reference/spec.schema.json
# Four racks on KAI. The trainer stays under one spine, with each of its worker groups in a rack of its own.
extends: base.yaml

kai: {version: v0.17.0}

nodes:
  s1: {type: h100, count: 3, labels: {network.example.com/spine: s1}, each: {network.example.com/rack: [r1, r2]}}
  s2: {type: h100, count: 3, labels: {network.example.com/spine: s2}, each: {network.example.com/rack: [r3, r4]}}

queues:
  research: {deserved: sum}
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
