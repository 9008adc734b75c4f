gang-waits-for-itself:
  fails: |
    apiVersion: jobset.x-k8s.io/v1alpha2
    kind: JobSet
    metadata:
      name: train
      labels: {kai.scheduler/queue: research}
    spec:
      replicatedJobs:
        - name: download
          template:
            spec:
              template:
                spec: {schedulerName: kai-scheduler, containers: [{name: main, image: app}]}
        - name: workers
          dependsOn: [{name: download, status: Complete}]
          template:
            spec:
              template:
                spec: {schedulerName: kai-scheduler, containers: [{name: main, image: app}]}
  line: 14
  says: [pods of workers, dependsOn, kai.scheduler/batch-min-member]
  passes: |
    apiVersion: jobset.x-k8s.io/v1alpha2
    kind: JobSet
    metadata:
      name: train
      labels: {kai.scheduler/queue: research}
      annotations:
        kai.scheduler/batch-min-member: "1"
        kai.scheduler/staleness-grace-period: "-1s"
    spec:
      replicatedJobs:
        - name: download
          template:
            spec:
              template:
                spec: {schedulerName: kai-scheduler, containers: [{name: main, image: app}]}
        - name: workers
          dependsOn: [{name: download, status: Complete}]
          template:
            spec:
              template:
                spec: {schedulerName: kai-scheduler, containers: [{name: main, image: app}]}

gang-evicted-between-stages:
  fails: |
    apiVersion: jobset.x-k8s.io/v1alpha2
    kind: JobSet
    metadata:
      name: train
      labels: {kai.scheduler/queue: research}
    spec:
      startupPolicy: {startupPolicyOrder: InOrder}
      replicatedJobs:
        - name: download
          template:
            spec:
              template:
                spec: {schedulerName: kai-scheduler, containers: [{name: main, image: app}]}
        - name: workers
          template:
            spec:
              template:
                spec: {schedulerName: kai-scheduler, containers: [{name: main, image: app}]}
  line: 7
  says: [60 seconds, workers, kai.scheduler/staleness-grace-period]
  passes: |
    apiVersion: jobset.x-k8s.io/v1alpha2
    kind: JobSet
    metadata:
      name: train
      labels: {kai.scheduler/queue: research}
      annotations:
        kai.scheduler/staleness-grace-period: "-1s"
    spec:
      startupPolicy: {startupPolicyOrder: InOrder}
      replicatedJobs:
        - name: download
          template:
            spec:
              template:
                spec: {schedulerName: kai-scheduler, containers: [{name: main, image: app}]}
        - name: workers
          template:
            spec:
              template:
                spec: {schedulerName: kai-scheduler, containers: [{name: main, image: app}]}

jobset-refused:
  fails: |
    apiVersion: jobset.x-k8s.io/v1alpha2
    kind: JobSet
    metadata: {name: train}
    spec:
      replicatedJobs:
        - name: workers
          template:
            spec:
              parallelism: 4
              template:
                spec: {schedulerName: volcano, containers: [{name: main, image: app}]}
  line: 9
  says: [Indexed, "completions: 4"]
  passes: |
    apiVersion: jobset.x-k8s.io/v1alpha2
    kind: JobSet
    metadata: {name: train}
    spec:
      replicatedJobs:
        - name: workers
          template:
            spec:
              parallelism: 4
              completions: 4
              template:
                spec: {schedulerName: volcano, containers: [{name: main, image: app}]}

hard-topology-without-gang:
  fails: |
    apiVersion: jobset.x-k8s.io/v1alpha2
    kind: JobSet
    metadata: {name: train}
    spec:
      replicatedJobs:
        - name: workers
          template:
            spec:
              parallelism: 4
              completions: 4
              template:
                metadata:
                  annotations: {volcano.sh/network-topology-highest-tier: "1"}
                spec: {schedulerName: volcano, containers: [{name: main, image: app}]}
  line: 13
  says: [4 pods, scheduling.volcano.sh/group-min-member]
  passes: |
    apiVersion: jobset.x-k8s.io/v1alpha2
    kind: JobSet
    metadata: {name: train}
    spec:
      replicatedJobs:
        - name: workers
          template:
            metadata:
              annotations: {scheduling.volcano.sh/group-min-member: "4"}
            spec:
              parallelism: 4
              completions: 4
              template:
                metadata:
                  annotations: {volcano.sh/network-topology-highest-tier: "1"}
                spec: {schedulerName: volcano, containers: [{name: main, image: app}]}
