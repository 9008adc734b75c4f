---
apiVersion: kai.scheduler/v1
kind: SchedulingShard
metadata:
  name: gb200
spec:
  partitionLabelValue: gb200
---
apiVersion: kai.scheduler/v1
kind: SchedulingShard
metadata:
  name: h100
spec:
  partitionLabelValue: h100
---
apiVersion: kai.scheduler/v1alpha1
kind: Topology
metadata:
  name: fabric
spec:
  levels:
    - nodeLabel: example.com/rack
      alias: rack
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
      quota: 384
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
    kai.scheduler/node-pool: gb200
spec:
  resources:
    cpu:
      quota: -1
      limit: -1
      overQuotaWeight: 1
    gpu:
      quota: 288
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
  name: speech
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
      quota: 96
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
      quota: 192
      limit: -1
      overQuotaWeight: 1
    memory:
      quota: -1
      limit: -1
      overQuotaWeight: 1
