volcano-job-refused:
  fails: |
    apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    metadata: {name: train}
    spec:
      tasks:
        - name: worker
          replicas: 2
          minAvailable: 4
          template:
            spec: {containers: [{name: main, image: app}]}
  line: 8
  says: [2 replicas of worker, minAvailable is 4]
  passes: |
    apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    metadata: {name: train}
    spec:
      tasks:
        - name: worker
          replicas: 2
          minAvailable: 2
          template:
            spec: {containers: [{name: main, image: app}]}

volcano-job-deadlocked:
  fails: |
    apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    metadata: {name: train}
    spec:
      minAvailable: 3
      tasks:
        - name: worker
          replicas: 2
          template:
            spec: {containers: [{name: main, image: app}]}
        - name: launcher
          replicas: 1
          dependsOn: {name: [worker]}
          template:
            spec: {containers: [{name: main, image: app}]}
  line: 5
  says: [minAvailable of 3, dependsOn holds back launcher, 2 or less]
  passes: |
    apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    metadata: {name: train}
    spec:
      minAvailable: 2
      tasks:
        - name: worker
          replicas: 2
          template:
            spec: {containers: [{name: main, image: app}]}
        - name: launcher
          replicas: 1
          dependsOn: {name: [worker]}
          template:
            spec: {containers: [{name: main, image: app}]}

task-minimum-ignored:
  fails: |
    apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    metadata: {name: train}
    spec:
      minAvailable: 2
      tasks:
        - name: master
          replicas: 1
          template:
            spec: {containers: [{name: main, image: app}]}
        - name: worker
          replicas: 4
          minAvailable: 2
          template:
            spec: {containers: [{name: main, image: app}]}
  line: 5
  says: [minAvailable 2, 3 in all, minAvailable to 3]
  passes: |
    apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    metadata: {name: train}
    spec:
      minAvailable: 3
      tasks:
        - name: master
          replicas: 1
          template:
            spec: {containers: [{name: main, image: app}]}
        - name: worker
          replicas: 4
          minAvailable: 2
          template:
            spec: {containers: [{name: main, image: app}]}

volcano-job-priority-unset:
  fails: |
    apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    metadata: {name: train}
    spec:
      tasks:
        - name: worker
          replicas: 2
          template:
            spec: {priorityClassName: urgent, containers: [{name: main, image: app}]}
  line: 9
  says: [only on its pods, "priorityClassName: urgent in the Job's spec"]
  passes: |
    apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    metadata: {name: train}
    spec:
      priorityClassName: urgent
      tasks:
        - name: worker
          replicas: 2
          template:
            spec: {priorityClassName: urgent, containers: [{name: main, image: app}]}

volcano-cron-job-refused:
  fails: |
    apiVersion: batch.volcano.sh/v1alpha1
    kind: CronJob
    metadata: {name: nightly}
    spec:
      schedule: TZ=UTC 0 2 * * *
      jobTemplate:
        spec:
          tasks:
            - name: worker
              replicas: 2
              template:
                spec: {containers: [{name: main, image: app}]}
  line: 5
  says: [time zone in its schedule, timeZone]
  passes: |
    apiVersion: batch.volcano.sh/v1alpha1
    kind: CronJob
    metadata: {name: nightly}
    spec:
      schedule: 0 2 * * *
      timeZone: UTC
      jobTemplate:
        spec:
          tasks:
            - name: worker
              replicas: 2
              template:
                spec: {containers: [{name: main, image: app}]}

job-flow-stalls:
  fails: |
    apiVersion: flow.volcano.sh/v1alpha1
    kind: JobFlow
    metadata: {name: pipeline}
    spec:
      flows:
        - name: prepare
        - name: train
          dependsOn: {targets: [perpare]}
  line: 8
  says: [no step perpare, did you mean prepare]
  passes: |
    apiVersion: flow.volcano.sh/v1alpha1
    kind: JobFlow
    metadata: {name: pipeline}
    spec:
      flows:
        - name: prepare
        - name: train
          dependsOn: {targets: [prepare]}

job-flow-patch-ignored:
  fails: |
    apiVersion: flow.volcano.sh/v1alpha1
    kind: JobFlow
    metadata: {name: pipeline}
    spec:
      flows:
        - name: prepare
        - name: train
          patch: {jobSpec: {queue: research}}
  line: 8
  says: [patch for train, never applies]
  passes: |
    apiVersion: flow.volcano.sh/v1alpha1
    kind: JobFlow
    metadata: {name: pipeline}
    spec:
      flows:
        - name: prepare
        - name: train
          dependsOn: {targets: [prepare]}

job-flow-probe-ignored:
  fails: |
    apiVersion: flow.volcano.sh/v1alpha1
    kind: JobFlow
    metadata: {name: pipeline}
    spec:
      flows:
        - name: serve
        - name: score
          dependsOn:
            targets: [serve]
            probe: {httpGetList: [{taskName: server, port: 8000}]}
  line: 10
  says: [probe of score, completion of serve]
  passes: |
    apiVersion: flow.volcano.sh/v1alpha1
    kind: JobFlow
    metadata: {name: pipeline}
    spec:
      flows:
        - name: serve
        - name: score
          dependsOn:
            targets: [serve]
