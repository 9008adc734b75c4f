# yaml-language-server: $schema=../docs/reference/spec.schema.json
# Volcano with two policies: training packs whole racks of H100s, and serving spreads over its own L40S nodes.
extends: base.yaml
protect: true

volcano:
  version: v1.15.1
  routing: admissionPolicy
  controller:
    schedulerNames: [volcano, volcano-serving]
  scheduler:
    replicas: 2
    resources:
      requests: {cpu: 2, memory: 4Gi}
      limits: {memory: 8Gi}

nodeTypes:
  h100: {labels: {volcano.sh/nodegroup-name: h100}}

nodes:
  s1: {type: h100, count: 8, labels: {network.example.com/spine: s1}, each: {network.example.com/rack: [r1, r2]}}
  s2: {type: h100, count: 8, labels: {network.example.com/spine: s2}, each: {network.example.com/rack: [r3, r4]}}
  l40s:
    count: 6
    labels: {volcano.sh/nodegroup-name: l40s}
    allocatable: {cpu: 48, memory: 384Gi, nvidia.com/gpu: 4}
  general:
    count: 3
    allocatable: {cpu: 32, memory: 128Gi}

policies:
  default:
    actions: [allocate, backfill, gangreclaim, gangpreempt] # enqueue would keep an urgent job out of a full queue
    tiers:
      - [priority, gang, conformance, predicates, capacity, nodegroup, binpack, network-topology-aware]
    plugins:
      capacity: {enableHierarchy: true}
      nodegroup: {enableHierarchy: true, arguments: {strict: false}}
      binpack:
        arguments: {binpack.weight: 10, binpack.resources.nvidia.com/gpu: 10}
      network-topology-aware:
        arguments:
          weight: 20
          hypernode.binpack.cpu: 1
          hypernode.binpack.memory: 2
          hypernode.binpack.resources.nvidia.com/gpu: 10
  serving:
    actions: [allocate, backfill, gangpreempt]
    tiers:
      - [priority, gang, conformance, predicates, capacity, nodegroup, nodeorder]

priorityClasses:
  online: {value: 1000, description: Serves customers.}

queues:
  research:
    nodeGroups: {required: [h100]} # pretraining and experiments inherit it
    guarantee: sum
    deserved: sum
  pretraining:
    guarantee: {nvidia.com/gpu: 50%}
    deserved: {nvidia.com/gpu: 75%}
  experiments:
    deserved: {nvidia.com/gpu: 25%}
    limit: {nvidia.com/gpu: 96}
  inference:
    policy: serving
    nodeGroups: {required: [l40s]}
    deserved: {nvidia.com/gpu: 100%}
    limit: {nvidia.com/gpu: 100%}
    reclaimable: false # or the other policy's gangreclaim could evict from these nodes

ray:
  trainer:
    groups:
      learners: {placement: {topology: fabric, required: rack}}
      rollouts: {placement: {topology: fabric, required: rack}}
  chat:
    manifest: ray/chat.yaml
    queue: inference
    priorityClass: online
    onImmutableChange: replace
