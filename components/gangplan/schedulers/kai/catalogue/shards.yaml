# The names that a SchedulingShard can use.
actions:
  allocate: {}
  consolidation: {}
  preempt: {}
  reclaim: {}
  stalegangeviction: {}

plugins:
  dynamicresources:
    arguments:
      maxCelCacheEntries: {type: int, default: 10}
  elastic: {}
  gpupack: {}
  gpusharingorder: {}
  gpuspread: {}
  kubeflow: {}
  minruntime:
    arguments:
      defaultPreemptMinRuntime: {type: duration, default: 0s, minimum: 0}
      defaultReclaimMinRuntime: {type: duration, default: 0s, minimum: 0}
      reclaimResolveMethod: {type: string, default: lca, choices: [lca, queue]}
  nodeavailability: {}
  nodeplacement:
    arguments:
      cpu: &strategy {type: string, default: binpack, choices: [binpack, spread]}
      gpu: *strategy
  nominatednode: {}
  podaffinity: {}
  predicates: {}
  priority: {}
  proportion:
    arguments:
      kValue: {type: float, default: 1, minimum: 0}
      relcaimerSaturationMultiplier: {type: float, default: 1, minimum: 1} # upstream's own spelling
  ray: {}
  reflectjoborder: {}
  resourcetype: {}
  snapshot: {}
  subgrouporder: {}
  taskorder: {}
  topology: {}
  numa:
    versions: 0.16.0..
    arguments:
      ignoreList: {type: string}
      reconstructAvailable: {type: bool, default: "true"}
  sg-multinodegang: {versions: 0.16.0..}
  sg-nodelocalgreedy: {versions: 0.16.0..}

# A shard's `args` hold every value as text, which the scheduler parses as this type.
flags:
  allow-consolidating-reclaim: {type: bool}
  burst: {type: int}
  cpu-worker-node-label-key: {type: string}
  default-staleness-grace-period: {type: duration}
  detailed-fit-errors: {type: bool}
  enable-profiler: {type: bool}
  full-hierarchy-fairness: {type: bool}
  gpu-worker-node-label-key: {type: string}
  leader-elect: {type: bool}
  listen-address: {type: string}
  max-consolidation-preemptees: {type: int}
  metrics-namespace: {type: string}
  mig-worker-node-label-key: {type: string}
  namespace: {type: string}
  nodepool-label-key: {type: string}
  num-of-status-recording-workers: {type: int}
  partition-label-value: {type: string}
  plugin-server-port: {type: int}
  profiler-port: {type: string}
  pyroscope-address: {type: string}
  pyroscope-block-profiler-rate: {type: int}
  pyroscope-mutex-profiler-rate: {type: int}
  qps: {type: int}
  queue-label-key: {type: string}
  resource-reservation-app-label: {type: string}
  restrict-node-scheduling: {type: bool}
  schedule-csi-storage: {type: bool}
  schedule-period: {type: duration}
  scheduler-conf: {type: string}
  scheduler-name: {type: string}
  update-pod-eviction-condition: {type: bool}
  use-scheduling-signatures: {type: bool}
  v: {type: int}
  version: {type: bool}
  log-json: {type: bool, versions: 0.15.0..}
  stuck-in-releasing-threshold: {type: duration, versions: 0.15.0..}
