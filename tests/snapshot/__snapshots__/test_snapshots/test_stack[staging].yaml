---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: batch
value: 50
description: Training that resumes from a checkpoint.
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: interactive
value: 80
description: Someone is waiting for it.
---
apiVersion: kai.scheduler/v1alpha1
kind: Topology
metadata:
  name: fabric
spec:
  levels:
    - nodeLabel: network.example.com/spine
      alias: spine
    - nodeLabel: network.example.com/rack
      alias: rack
    - nodeLabel: kubernetes.io/hostname
      alias: host
---
apiVersion: scheduling.run.ai/v2
kind: Queue
metadata:
  name: research
spec:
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
  name: experiments
spec:
  parentQueue: research
  resources:
    cpu:
      quota: -1
      limit: -1
      overQuotaWeight: 1
    gpu:
      quota: 32
      limit: 48
      overQuotaWeight: 1
    memory:
      quota: -1
      limit: 6597069.766656
      overQuotaWeight: 1
---
apiVersion: scheduling.run.ai/v2
kind: Queue
metadata:
  name: pretraining
spec:
  parentQueue: research
  resources:
    cpu:
      quota: -1
      limit: -1
      overQuotaWeight: 3
    gpu:
      quota: 64
      limit: -1
      overQuotaWeight: 3
    memory:
      quota: -1
      limit: -1
      overQuotaWeight: 3
---
apiVersion: ray.io/v1
kind: RayJob
metadata:
  labels:
    kai.scheduler/queue: experiments
    ray.io/priority-class-name: interactive
  name: sweep
  namespace: default
spec:
  entrypoint: python sweep.py --trials 16
  rayClusterSpec:
    headGroupSpec:
      template:
        spec:
          containers:
          - image: rayproject/ray:2.54.0
            name: ray-head
            resources:
              limits:
                cpu: 2
                memory: 8Gi
          schedulerName: kai-scheduler
    workerGroupSpecs:
    - groupName: trials
      maxReplicas: 4
      minReplicas: 4
      replicas: 4
      template:
        spec:
          containers:
          - image: rayproject/ray:2.54.0-gpu
            name: ray-worker
            resources:
              limits:
                cpu: 8
                memory: 64Gi
                nvidia.com/gpu: 1
          schedulerName: kai-scheduler
  shutdownAfterJobFinishes: true
---
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  annotations:
    kai.scheduler/topology: fabric
    kai.scheduler/topology-required-placement: network.example.com/spine
  labels:
    kai.scheduler/queue: pretraining
    ray.io/priority-class-name: batch
  name: trainer
  namespace: default
spec:
  headGroupSpec:
    template:
      spec:
        containers:
        - image: rayproject/ray:2.54.0
          name: ray-head
          resources:
            limits:
              cpu: 8
              memory: 32Gi
        schedulerName: kai-scheduler
  workerGroupSpecs:
  - groupName: learners
    maxReplicas: 2
    minReplicas: 2
    replicas: 2
    template:
      metadata:
        annotations:
          kai.scheduler/topology: fabric
          kai.scheduler/topology-required-placement: network.example.com/rack
      spec:
        containers:
        - image: rayproject/ray:2.54.0-gpu
          name: ray-worker
          resources:
            limits:
              cpu: 80
              memory: 900Gi
              nvidia.com/gpu: 8
        schedulerName: kai-scheduler
  - groupName: rollouts
    maxReplicas: 2
    minReplicas: 2
    replicas: 2
    template:
      metadata:
        annotations:
          kai.scheduler/topology: fabric
          kai.scheduler/topology-required-placement: network.example.com/rack
      spec:
        containers:
        - image: rayproject/ray:2.54.0-gpu
          name: ray-worker
          resources:
            limits:
              cpu: 80
              memory: 900Gi
              nvidia.com/gpu: 8
        schedulerName: kai-scheduler
