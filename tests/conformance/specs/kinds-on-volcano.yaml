# Four kinds on Volcano. Each is possible alone on the empty cluster.
# pretrain: one gang of 5 in one rack. slices: one gang of 6 in spine s1, each Job of 3 in a rack.
# serve: each replica of 3 starts whole, in one rack. finetune: one gang of 6 in spine s1, each partition of 3 in a rack.
apiVersion: gangplan/v1
volcano: {version: v1.15.1, scheduler: {}}
operators:
  trainingOperator: {version: v1.9.4, gangScheduler: none}
  jobset: {version: v0.12.0}
  lws: {version: v0.10.0, gangScheduler: none}
nodes:
  r1: {count: 4, labels: {spine: s1, rack: r1}, allocatable: &node {cpu: 96, memory: 1Ti, nvidia.com/gpu: 8}}
  r2: {count: 4, labels: {spine: s1, rack: r2}, allocatable: *node}
  r3: {count: 2, labels: {spine: s2, rack: r3}, allocatable: *node}
  r4: {count: 2, labels: {spine: s2, rack: r4}, allocatable: *node}
topologies:
  fabric: {levels: [spine, rack]}
queues:
  research: {}
workloads:
  slices:
    manifest: manifests/jobset.yaml
    queue: research
    placement: {topology: fabric, required: spine}
    groups:
      workers: {segment: 3, placement: {topology: fabric, required: rack}}
  serve:
    manifest: manifests/lws.yaml
    queue: research
    placement: {topology: fabric, required: rack}
  pretrain:
    manifest: manifests/pytorch.yaml
    queue: research
    placement: {topology: fabric, required: rack}
  finetune:
    manifest: manifests/volcano-job.yaml
    queue: research
    placement: {topology: fabric, required: spine}
    groups:
      worker: {segment: 3, placement: {topology: fabric, required: rack}}
