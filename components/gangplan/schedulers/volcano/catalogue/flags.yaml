# The command line of vc-scheduler.
flags:
  scheduler-conf: &text {type: string}
  scheduler-name: {type: string, default: volcano, chart: {key: custom.scheduler_name}}
  schedule-period: {type: duration, default: 1s, chart: {key: custom.scheduler_schedule_period}}
  resync-period: {type: duration, default: 0s}
  resource-sync-timeout: {type: duration, default: 60s, versions: "1.12.4..1.13.0, 1.13.3..1.14.0, 1.14.2.."}
  default-queue: {type: string, default: default}
  percentage-nodes-to-find:
    type: int
    default: 0
    minimum: 0
    maximum: 100
    chart: {key: custom.scheduler_percentage_nodes_to_find, versions: 1.15.0..}
  minimum-feasible-nodes: {type: int, default: 100, minimum: 0}
  minimum-percentage-nodes-to-find: {type: int, default: 5, minimum: 0, maximum: 100}
  node-selector: {type: names}
  kube-api-qps: {type: float, default: 2000, chart: {key: custom.scheduler_kube_api_qps}}
  kube-api-burst: {type: int, default: 2000, chart: {key: custom.scheduler_kube_api_burst}}
  node-worker-threads: {type: int, default: 20, minimum: 1, chart: {key: custom.scheduler_node_worker_threads}}
  enable-metrics: {type: bool, default: false, chart: {key: custom.scheduler_metrics_enable}}
  enable-pprof: {type: bool, default: false, chart: {key: custom.scheduler_pprof_enable}}
  listen-address: {type: string, default: ":8080"}
  enable-healthz: &off {type: bool, default: false}
  healthz-address: {type: string, default: ":11251"}
  ca-cert-file: *text
  tls-cert-file: *text
  tls-private-key-file: *text
  priority-class: &on {type: bool, default: true}
  csi-storage: *off
  cache-dumper: *on
  cache-dump-dir: {type: string, default: /tmp}
  plugins-dir: {type: string, chart: {key: custom.scheduler_plugins_dir}}
  ignored-provisioners: {type: names, chart: {key: custom.ignored_provisioners, versions: 1.13.0..}}
  master: *text
  kubeconfig: *text
  version: *off
  leader-elect: {type: bool, default: true, chart: {key: custom.leader_elect_enable}}
  leader-elect-resource-name: {type: string, default: volcano}
  leader-elect-resource-namespace: {type: string, default: volcano-system}
  lock-object-namespace: *text
  leader-elect-lease-duration: {type: duration, default: 15s}
  leader-elect-renew-deadline: {type: duration, default: 10s}
  leader-elect-retry-period: {type: duration, default: 2s}
  leader-elect-resource-lock: {type: string, default: leases}
  feature-gates: {type: names, chart: {key: custom.scheduler_feature_gates}}
  disable-default-scheduler-config: {type: bool, default: false, versions: 1.14.0..}
  scheduler-sharding-mode:
    type: string
    default: none
    choices: [none, hard, soft]
    resets: true
    versions: 1.14.0..
    chart: {key: custom.scheduler_sharding_mode}
  scheduler-sharding-name: {type: string, default: volcano, versions: 1.14.0..}
  gate-removal-worker-num: {type: int, default: 5, versions: 1.15.0..}
  v: {type: int, default: 0, chart: {key: custom.scheduler_log_level}}
  vmodule: *text
  logtostderr: *on
  alsologtostderr: *off
  stderrthreshold: *text
  alsologtostderrthreshold: {type: string, versions: 1.15.0..}
  legacy-stderr-threshold-behavior: {type: bool, versions: 1.15.0..}
  log-flush-frequency: {type: duration, default: 5s}
  log-dir: *text
  log-file: *text
  log-file-max-size: {type: int, default: 1800}
  log-backtrace-at: *text
  add-dir-header: *off
  one-output: *off
  skip-headers: *off
  skip-log-headers: *off
