kubeflow-job-refused:
  fails: |
    apiVersion: kubeflow.org/v1
    kind: PyTorchJob
    metadata: {name: train}
    spec:
      runPolicy:
        schedulingPolicy: {queue: research}
      pytorchReplicaSpecs:
        Worker:
          replicas: 4
          template:
            spec: {schedulerName: volcano, containers: [{name: main, image: app}]}
  line: 11
  says: [Worker has no container named pytorch]
  passes: |
    apiVersion: kubeflow.org/v1
    kind: PyTorchJob
    metadata: {name: train}
    spec:
      runPolicy:
        schedulingPolicy: {queue: research}
      pytorchReplicaSpecs:
        Worker:
          replicas: 4
          template:
            spec: {schedulerName: volcano, containers: [{name: pytorch, image: app}]}

operator-gang-scheduling-off:
  fails: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: training-operator, namespace: kubeflow}
    spec:
      template:
        spec:
          containers:
            - name: training-operator
              image: kubeflow/training-operator:v1.9.4
              args: []
    ---
    apiVersion: kubeflow.org/v1
    kind: PyTorchJob
    metadata: {name: train}
    spec:
      runPolicy:
        schedulingPolicy: {queue: research}
      pytorchReplicaSpecs:
        Worker:
          replicas: 4
          template:
            spec: {schedulerName: volcano, containers: [{name: pytorch, image: app}]}
  line: 17
  says: [sets queue, --gang-scheduler-name=volcano]
  passes: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: training-operator, namespace: kubeflow}
    spec:
      template:
        spec:
          containers:
            - name: training-operator
              image: kubeflow/training-operator:v1.9.4
              args: [--gang-scheduler-name=volcano]
    ---
    apiVersion: kubeflow.org/v1
    kind: PyTorchJob
    metadata: {name: train}
    spec:
      runPolicy:
        schedulingPolicy: {queue: research}
      pytorchReplicaSpecs:
        Worker:
          replicas: 4
          template:
            spec: {schedulerName: volcano, containers: [{name: pytorch, image: app}]}

operator-gang-scheduler-unsupported:
  fails: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: training-operator, namespace: kubeflow}
    spec:
      template:
        spec:
          containers:
            - name: training-operator
              image: kubeflow/training-operator:v1.9.4
              args: [--gang-scheduler-name=kai-scheduler]
  line: 10
  says: [selects scheduler-plugins, remove the flag]
  passes: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: training-operator, namespace: kubeflow}
    spec:
      template:
        spec:
          containers:
            - name: training-operator
              image: kubeflow/training-operator:v1.9.4
              args: []

min-resources-omit-limits:
  operators: {trainingOperator: volcano}
  fails: |
    apiVersion: kubeflow.org/v1
    kind: PyTorchJob
    metadata: {name: train}
    spec:
      pytorchReplicaSpecs:
        Worker:
          replicas: 4
          template:
            spec:
              containers:
                - name: pytorch
                  image: app
                  resources:
                    requests: {cpu: 32}
                    limits: {nvidia.com/gpu: 8}
  line: 15
  says: [leave out nvidia.com/gpu of Worker, under requests]
  passes: |
    apiVersion: kubeflow.org/v1
    kind: PyTorchJob
    metadata: {name: train}
    spec:
      pytorchReplicaSpecs:
        Worker:
          replicas: 4
          template:
            spec:
              containers:
                - name: pytorch
                  image: app
                  resources:
                    requests: {cpu: 32, nvidia.com/gpu: 8}
                    limits: {nvidia.com/gpu: 8}

kubeflow-job-not-grouped:
  fails: |
    apiVersion: kubeflow.org/v1
    kind: PyTorchJob
    metadata: {name: train, labels: {kai.scheduler/queue: research}}
    spec:
      pytorchReplicaSpecs:
        Worker:
          template:
            spec: {schedulerName: kai-scheduler, containers: [{name: pytorch, image: app}]}
  line: 6
  says: [Worker does not state its replicas]
  passes: |
    apiVersion: kubeflow.org/v1
    kind: PyTorchJob
    metadata: {name: train, labels: {kai.scheduler/queue: research}}
    spec:
      pytorchReplicaSpecs:
        Worker:
          replicas: 1
          template:
            spec: {schedulerName: kai-scheduler, containers: [{name: pytorch, image: app}]}

job-starts-pod-by-pod:
  operators: {trainingOperator: none}
  fails: |
    apiVersion: kubeflow.org/v1
    kind: PyTorchJob
    metadata: {name: train}
    spec:
      pytorchReplicaSpecs:
        Worker:
          replicas: 4
          template:
            spec: {schedulerName: volcano, containers: [{name: pytorch, image: app}]}
  line: 3
  says: [4 pods, gang scheduling is off]
  passes: |
    apiVersion: kubeflow.org/v1
    kind: PyTorchJob
    metadata: {name: train}
    spec:
      pytorchReplicaSpecs:
        Worker:
          replicas: 4
          template:
            metadata:
              annotations: {scheduling.k8s.io/group-name: train}
            spec: {schedulerName: volcano, containers: [{name: pytorch, image: app}]}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: train}
    spec: {minMember: 4}

gang-minimum-misread:
  operators: {trainingOperator: volcano}
  fails: |
    apiVersion: kubeflow.org/v1
    kind: PyTorchJob
    metadata: {name: train}
    spec:
      elasticPolicy: {minReplicas: 2, maxReplicas: 4}
      pytorchReplicaSpecs:
        Worker:
          replicas: 4
          template:
            spec: {schedulerName: volcano, containers: [{name: pytorch, image: app}]}
  line: 5
  says: [minReplicas 2, all its 4 pods]
  passes: |
    apiVersion: kubeflow.org/v1
    kind: PyTorchJob
    metadata: {name: train}
    spec:
      elasticPolicy: {minReplicas: 2, maxReplicas: 4}
      runPolicy:
        schedulingPolicy: {minAvailable: 2}
      pytorchReplicaSpecs:
        Worker:
          replicas: 4
          template:
            spec: {schedulerName: volcano, containers: [{name: pytorch, image: app}]}
