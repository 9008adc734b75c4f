# The names that a SchedulingShard can use.
actions:
  allocate: {}
  consolidation: {}
  preempt: {}
  reclaim: {}
  stalegangeviction: {}

plugins:
  dynamicresources: {}
  elastic: {}
  gpupack: {}
  gpusharingorder: {}
  gpuspread: {}
  kubeflow: {}
  minruntime: {}
  nodeavailability: {}
  nodeplacement: {}
  nominatednode: {}
  podaffinity: {}
  predicates: {}
  priority: {}
  proportion: {}
  ray: {}
  reflectjoborder: {}
  resourcetype: {}
  snapshot: {}
  subgrouporder: {}
  taskorder: {}
  topology: {}
  numa: {versions: 0.16.0..}
  sg-multinodegang: {versions: 0.16.0..}
  sg-nodelocalgreedy: {versions: 0.16.0..}

# A shard's `args` hold every value as text.
flags:
  allow-consolidating-reclaim: &text {type: string}
  burst: *text
  cpu-worker-node-label-key: *text
  default-staleness-grace-period: *text
  detailed-fit-errors: *text
  enable-profiler: *text
  full-hierarchy-fairness: *text
  gpu-worker-node-label-key: *text
  leader-elect: *text
  listen-address: *text
  max-consolidation-preemptees: *text
  metrics-namespace: *text
  mig-worker-node-label-key: *text
  namespace: *text
  nodepool-label-key: *text
  num-of-status-recording-workers: *text
  partition-label-value: *text
  plugin-server-port: *text
  profiler-port: *text
  pyroscope-address: *text
  pyroscope-block-profiler-rate: *text
  pyroscope-mutex-profiler-rate: *text
  qps: *text
  queue-label-key: *text
  resource-reservation-app-label: *text
  restrict-node-scheduling: *text
  schedule-csi-storage: *text
  schedule-period: *text
  scheduler-conf: *text
  scheduler-name: *text
  update-pod-eviction-condition: *text
  use-scheduling-signatures: *text
  v: *text
  version: *text
  log-json: {type: string, versions: 0.15.0..}
  stuck-in-releasing-threshold: {type: string, versions: 0.15.0..}
