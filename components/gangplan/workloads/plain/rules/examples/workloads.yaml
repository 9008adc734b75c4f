first-pod-decides-pod-group:
  fails: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: fit
      annotations: {scheduling.volcano.sh/queue-name: research}
      ownerReferences: [{apiVersion: example.com/v1, kind: Pipeline, name: nightly, uid: a1, controller: true}]
    spec: {schedulerName: volcano, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: score
      annotations: {scheduling.volcano.sh/queue-name: evaluation}
      ownerReferences: [{apiVersion: example.com/v1, kind: Pipeline, name: nightly, uid: a1, controller: true}]
    spec: {schedulerName: volcano, containers: [{name: main, image: app}]}
  line: 13
  says: [Pipeline nightly, research and evaluation]
  passes: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: fit
      annotations: {scheduling.volcano.sh/queue-name: research}
      ownerReferences: [{apiVersion: example.com/v1, kind: Pipeline, name: nightly, uid: a1, controller: true}]
    spec: {schedulerName: volcano, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: score
      annotations: {scheduling.volcano.sh/queue-name: research}
      ownerReferences: [{apiVersion: example.com/v1, kind: Pipeline, name: nightly, uid: a1, controller: true}]
    spec: {schedulerName: volcano, containers: [{name: main, image: app}]}

gang-size-unread:
  fails: |
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: nightly}
    spec:
      schedule: "0 2 * * *"
      jobTemplate:
        metadata:
          annotations: {kai.scheduler/batch-min-member: "4"}
        spec:
          parallelism: 4
          template:
            spec: {schedulerName: kai-scheduler, containers: [{name: main, image: app}]}
  line: 8
  says: [kai.scheduler/batch-min-member, its gang is 1 pod]
  passes: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: nightly
      annotations: {kai.scheduler/batch-min-member: "4"}
    spec:
      parallelism: 4
      template:
        spec: {schedulerName: kai-scheduler, containers: [{name: main, image: app}]}

pod-group-shared-by-runs:
  fails: |
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: nightly}
    spec:
      schedule: "0 2 * * *"
      jobTemplate:
        spec:
          parallelism: 4
          template:
            metadata:
              annotations: {scheduling.k8s.io/group-name: nightly}
            spec: {schedulerName: volcano, containers: [{name: main, image: app}]}
  line: 11
  says: [every run of CronJob nightly, scheduling.volcano.sh/group-min-member]
  passes: |
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: nightly}
    spec:
      schedule: "0 2 * * *"
      jobTemplate:
        metadata:
          annotations: {scheduling.volcano.sh/group-min-member: "4"}
        spec:
          parallelism: 4
          template:
            spec: {schedulerName: volcano, containers: [{name: main, image: app}]}
