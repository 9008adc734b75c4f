# yaml-language-server: $schema=../docs/reference/spec.schema.json
# What every environment shares. Each one adds its scheduler, its nodes and its amounts.
apiVersion: gangplan/v1

kuberay: {version: v1.7.0, batchScheduler: none}

nodeTypes:
  h100: {allocatable: {cpu: 96, memory: 1Ti, nvidia.com/gpu: 8}}

topologies:
  fabric:
    levels:
      - {name: spine, label: network.example.com/spine}
      - {name: rack, label: network.example.com/rack}
      - {name: host, label: kubernetes.io/hostname}

priorityClasses:
  batch: {value: 50, description: Training that resumes from a checkpoint.}
  interactive: {value: 80, description: Someone is waiting for it.}

queues:
  research: {}
  pretraining: {parent: research}
  experiments: {parent: research}

ray:
  trainer:
    manifest: ray/trainer.yaml
    queue: pretraining
    priorityClass: batch
    placement: {topology: fabric, required: spine}
