---
apiVersion: kai.scheduler/v1alpha1
kind: Topology
metadata:
  name: test-topology
spec:
  levels:
    - nodeLabel: zone
    - nodeLabel: rack
    - nodeLabel: node
---
apiVersion: scheduling.run.ai/v2
kind: Queue
metadata:
  name: ml
spec:
  resources:
    cpu:
      quota: 64000
      limit: -1
      overQuotaWeight: 1
    gpu:
      quota: 16
      limit: -1
      overQuotaWeight: 1
    memory:
      quota: 256000
      limit: -1
      overQuotaWeight: 1
---
apiVersion: scheduling.run.ai/v2
kind: Queue
metadata:
  name: research
spec:
  parentQueue: ml
  resources:
    cpu:
      quota: 32000
      limit: -1
      overQuotaWeight: 2
    gpu:
      quota: 8
      limit: 16
      overQuotaWeight: 2
    memory:
      quota: 128000
      limit: -1
      overQuotaWeight: 2
---
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  labels:
    kai.scheduler/queue: research
  name: two-racks
  namespace: default
spec:
  headGroupSpec:
    template:
      spec:
        containers:
        - image: rayproject/ray:2.54.0
          name: ray-head
          resources:
            requests:
              cpu: 200m
              memory: 512Mi
        schedulerName: kai-scheduler
  workerGroupSpecs:
  - groupName: rack1
    replicas: 16
    template:
      metadata:
        annotations:
          kai.scheduler/topology: test-topology
          kai.scheduler/topology-required-placement: rack
      spec:
        containers:
        - image: rayproject/ray:2.54.0
          name: ray-worker
          resources:
            requests:
              cpu: 200m
              memory: 512Mi
        schedulerName: kai-scheduler
  - groupName: rack2
    replicas: 16
    template:
      metadata:
        annotations:
          kai.scheduler/topology: test-topology
          kai.scheduler/topology-required-placement: rack
      spec:
        containers:
        - image: rayproject/ray:2.54.0
          name: ray-worker
          resources:
            requests:
              cpu: 200m
              memory: 512Mi
        schedulerName: kai-scheduler
