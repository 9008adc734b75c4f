proposed-spelling:
  fails: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1}
    policies:
      default:
        actions: [enqueue, allocate, backfill]
        tiers: [[priority, gang], [predicates, proportion, network-topology-aware]]
        plugins:
          network-topology-aware: {arguments: {binpack.cpu: 5}}
  line: 8
  says: [reads binpack.cpu, write hypernode.binpack.cpu]
  passes: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1}
    policies:
      default:
        actions: [enqueue, allocate, backfill]
        tiers: [[priority, gang], [predicates, proportion, network-topology-aware]]
        plugins:
          network-topology-aware: {arguments: {hypernode.binpack.cpu: 5}}

preferred-level-ignored:
  files:
    trainer.yaml: |
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: {name: trainer, namespace: default}
      spec:
        headGroupSpec:
          template: {spec: {containers: [{name: head, image: "rayproject/ray:2.54.0"}]}}
  fails: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1}
    kuberay: {version: v1.7.0, batchScheduler: volcano}
    topologies:
      fabric: {hyperNodes: external, levels: [spine, rack]}
    ray:
      trainer: {manifest: trainer.yaml, placement: {topology: fabric, preferred: rack}}
  line: 7
  says: [trainer, ignores the level rack, "required: rack"]
  passes: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1}
    kuberay: {version: v1.7.0, batchScheduler: volcano}
    topologies:
      fabric: {hyperNodes: external, levels: [spine, rack]}
    ray:
      trainer: {manifest: trainer.yaml, placement: {topology: fabric, required: rack}}

unused-policy:
  files: &policies
    base.yaml: |
      apiVersion: gangplan/v1
      volcano: {version: v1.15.1}
      policies:
        default:
          actions: [enqueue, allocate, backfill]
          tiers: [[priority, gang], [predicates, proportion, nodegroup, binpack]]
        spread:
          tiers: [[priority, gang], [predicates, proportion, nodegroup, nodeorder]]
  fails: |
    extends: base.yaml
    queues:
      serving: {nodeGroups: {required: [serve]}}
  line: base.yaml:7
  says: [volcano-spread is not deployed, "policy: spread"]
  passes: &serving |
    extends: base.yaml
    queues:
      serving: {nodeGroups: {required: [serve]}, policy: spread}

plain-pods-need-controller:
  files: *policies
  fails: *serving
  line: base.yaml:7
  says: [no PodGroup, "--scheduler-name=volcano-spread", "schedulerNames: [volcano, volcano-spread]"]
  passes: |
    extends: base.yaml
    volcano:
      controller: {schedulerNames: [volcano, volcano-spread]}
    queues:
      serving: {nodeGroups: {required: [serve]}, policy: spread}
