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
