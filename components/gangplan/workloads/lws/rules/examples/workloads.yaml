leader-worker-set-refused:
  fails: |
    apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
    metadata:
      name: serve
    spec:
      leaderWorkerTemplate:
        size: 8
        subGroupPolicy: {subGroupSize: 3}
        workerTemplate:
          spec:
            schedulerName: volcano
            containers: [{name: main, image: app}]
  line: 8
  says: [a replica of 8, subgroups of 3, divides 8 or 7]
  passes: |
    apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
    metadata:
      name: serve
    spec:
      leaderWorkerTemplate:
        size: 8
        subGroupPolicy: {subGroupSize: 4}
        workerTemplate:
          spec:
            schedulerName: volcano
            containers: [{name: main, image: app}]

replica-segments-unusable:
  fails: |
    apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
    metadata:
      name: serve
      labels: {kai.scheduler/queue: research}
    spec:
      startupPolicy: LeaderReady
      leaderWorkerTemplate:
        size: 8
        subGroupPolicy: {subGroupSize: 4}
        workerTemplate:
          spec:
            schedulerName: kai-scheduler
            containers: [{name: main, image: app}]
  line: 7
  says: [gets no PodGroup, segment of 4, use LeaderCreated]
  passes: |
    apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
    metadata:
      name: serve
      labels: {kai.scheduler/queue: research}
    spec:
      startupPolicy: LeaderCreated
      leaderWorkerTemplate:
        size: 8
        subGroupPolicy: {subGroupSize: 4}
        workerTemplate:
          spec:
            schedulerName: kai-scheduler
            containers: [{name: main, image: app}]

replica-not-a-gang:
  fails: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: lws-manager-config, namespace: lws-system}
    data:
      controller_manager_config.yaml: |
        apiVersion: config.lws.x-k8s.io/v1alpha1
        kind: Configuration
    ---
    apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
    metadata:
      name: serve
    spec:
      leaderWorkerTemplate:
        size: 4
        workerTemplate:
          spec:
            schedulerName: volcano
            containers: [{name: main, image: app}]
  line: 15
  says: [a whole replica, "schedulerProvider: volcano"]
  passes: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: lws-manager-config, namespace: lws-system}
    data:
      controller_manager_config.yaml: |
        apiVersion: config.lws.x-k8s.io/v1alpha1
        kind: Configuration
        gangSchedulingManagement: {schedulerProvider: volcano}
    ---
    apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
    metadata:
      name: serve
    spec:
      leaderWorkerTemplate:
        size: 4
        workerTemplate:
          spec:
            schedulerName: volcano
            containers: [{name: main, image: app}]

slow-leader-evicted:
  fails: |
    apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
    metadata:
      name: serve
      labels: {kai.scheduler/queue: research}
    spec:
      startupPolicy: LeaderReady
      leaderWorkerTemplate:
        size: 4
        workerTemplate:
          spec:
            schedulerName: kai-scheduler
            containers: [{name: main, image: app}]
  line: 7
  says: [evicts a leader, kai.scheduler/staleness-grace-period]
  passes: |
    apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
    metadata:
      name: serve
      labels: {kai.scheduler/queue: research}
    spec:
      startupPolicy: LeaderCreated
      leaderWorkerTemplate:
        size: 4
        workerTemplate:
          spec:
            schedulerName: kai-scheduler
            containers: [{name: main, image: app}]

replica-priority-dropped:
  operators: {lws: volcano}
  fails: |
    apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
    metadata:
      name: serve
    spec:
      leaderWorkerTemplate:
        size: 4
        workerTemplate:
          spec:
            schedulerName: volcano
            priorityClassName: urgent
            containers: [{name: main, image: app}]
  line: 11
  says: [priority class urgent, PodGroups have none]
  passes: |
    apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
    metadata:
      name: serve
    spec:
      leaderWorkerTemplate:
        size: 4
        workerTemplate:
          spec:
            schedulerName: volcano
            containers: [{name: main, image: app}]

replica-limits-uncounted:
  operators: {lws: volcano}
  fails: |
    apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
    metadata:
      name: serve
    spec:
      leaderWorkerTemplate:
        size: 4
        workerTemplate:
          spec:
            schedulerName: volcano
            containers: [{name: main, image: app, resources: {limits: {nvidia.com/gpu: 8}}}]
  line: 11
  says: [leave out nvidia.com/gpu, under requests]
  passes: |
    apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
    metadata:
      name: serve
    spec:
      leaderWorkerTemplate:
        size: 4
        workerTemplate:
          spec:
            schedulerName: volcano
            containers: [{name: main, image: app, resources: {limits: {nvidia.com/gpu: 8}, requests: {nvidia.com/gpu: 8}}}]
