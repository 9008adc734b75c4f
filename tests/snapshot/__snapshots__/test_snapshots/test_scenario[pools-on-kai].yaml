---
apiVersion: kai.scheduler/v1
kind: SchedulingShard
metadata:
  name: h100
spec:
  kValue: 1.5
  minRuntime:
    preemptMinRuntime: 5m
    reclaimMinRuntime: 10m
  partitionLabelValue: h100
  placementStrategy:
    cpu: binpack
    gpu: binpack
  queueDepthPerAction:
    reclaim: 50
  usageDBConfig:
    clientType: prometheus
    connectionString: http://prometheus.monitoring:9090
    usageParams:
      extraParams:
        queryResolution: 1m
      halfLifePeriod: 24h
      tumblingWindowStartTime: '2026-01-05T00:00:00Z'
      windowSize: 168h
      windowType: tumbling
---
apiVersion: kai.scheduler/v1
kind: SchedulingShard
metadata:
  name: l4
spec:
  actions:
    consolidation:
      enabled: false
  args:
    qps: '100'
    schedule-period: 2s
  partitionLabelValue: L4
  placementStrategy:
    cpu: spread
    gpu: spread
  plugins:
    elastic:
      priority: 50
---
apiVersion: scheduling.run.ai/v2
kind: Queue
metadata:
  name: research
  labels:
    kai.scheduler/node-pool: h100
spec:
  resources:
    cpu:
      quota: -1
      limit: -1
      overQuotaWeight: 1
    gpu:
      quota: 64
      limit: -1
      overQuotaWeight: 1
    memory:
      quota: -1
      limit: -1
      overQuotaWeight: 1
---
apiVersion: scheduling.run.ai/v2
kind: Queue
metadata:
  name: serving
  labels:
    kai.scheduler/node-pool: L4
spec:
  resources:
    cpu:
      quota: -1
      limit: -1
      overQuotaWeight: 1
    gpu:
      quota: 16
      limit: -1
      overQuotaWeight: 1
    memory:
      quota: -1
      limit: -1
      overQuotaWeight: 1
---
apiVersion: scheduling.run.ai/v2
kind: Queue
metadata:
  name: vision
  labels:
    kai.scheduler/node-pool: h100
spec:
  parentQueue: research
  resources:
    cpu:
      quota: -1
      limit: -1
      overQuotaWeight: 1
    gpu:
      quota: 32
      limit: -1
      overQuotaWeight: 1
    memory:
      quota: -1
      limit: -1
      overQuotaWeight: 1
---
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    kai.scheduler/node-pool: L4
    kai.scheduler/queue: serving
  name: embedder
  namespace: default
spec:
  replicas: 2
  selector:
    matchLabels:
      app: embedder
  template:
    metadata:
      annotations:
        gpu-fraction: '0.25'
      labels:
        app: embedder
        kai.scheduler/node-pool: L4
    spec:
      containers:
      - image: example.com/embedder:1
        name: server
      schedulerName: kai-scheduler
