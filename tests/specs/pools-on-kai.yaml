# Two node pools with the settings that every supported KAI has, and a server that shares GPUs.
apiVersion: gangplan/v1
kai:
  version: v0.17.0
  gpuSharing: true
  pools:
    h100:
      placementStrategy: {gpu: pack, cpu: pack}
      preemptMinRuntime: 5m
      reclaimMinRuntime: 10m
      kValue: 1.5
      timeBasedFairShare:
        connectionString: http://prometheus.monitoring:9090
        windowType: tumbling
        windowSize: 168h
        tumblingWindowStartTime: "2026-01-05T00:00:00Z"
        halfLifePeriod: 24h
        extraParams: {queryResolution: 1m}
      queueDepthPerAction: {reclaim: 50}
    l4:
      partitionLabelValue: L4
      placementStrategy: spread
      args: {schedule-period: 2s, qps: 100}
      actions: {consolidation: {enabled: false}}
      plugins: {elastic: {priority: 50}}
queues:
  research: {pool: h100, deserved: {nvidia.com/gpu: 64}}
  vision: {parent: research, deserved: {nvidia.com/gpu: 32}}
  serving: {pool: l4, deserved: {nvidia.com/gpu: 16}}
workloads:
  embedder:
    queue: serving
    groups: {embedder: {gpuFraction: 0.25}}
    manifest:
      apiVersion: apps/v1
      kind: Deployment
      spec:
        replicas: 2
        selector: {matchLabels: {app: embedder}}
        template:
          metadata: {labels: {app: embedder}}
          spec: {containers: [{name: server, image: example.com/embedder:1}]}
