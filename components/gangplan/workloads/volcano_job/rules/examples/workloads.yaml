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
