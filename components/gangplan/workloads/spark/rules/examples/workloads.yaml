spark-operator-flag-unknown:
  fails: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: spark-operator-controller}
    spec:
      template:
        spec:
          containers:
            - name: controller
              image: kubeflow/spark-operator/controller:2.5.2
              args: [controller, start, --enableBatchScheduler=true]
  line: 10
  says: [no flag --enableBatchScheduler, --enable-batch-scheduler]
  passes: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: spark-operator-controller}
    spec:
      template:
        spec:
          containers:
            - name: controller
              image: kubeflow/spark-operator/controller:2.5.2
              args: [controller, start, --enable-batch-scheduler=true]

spark-batch-scheduler-unknown:
  operators: {spark: volcano}
  fails: |
    apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
    metadata: {name: rollup}
    spec:
      batchScheduler: kai-scheduler
  line: 5
  says: [its submission fails, "schedulerName: kai-scheduler"]
  passes: |
    apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
    metadata: {name: rollup}
    spec:
      driver: {schedulerName: kai-scheduler}
      executor: {schedulerName: kai-scheduler}

spark-min-resources-too-low:
  fails: |
    apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
    metadata: {name: rollup}
    spec:
      batchScheduler: volcano
      executor: {instances: 4, gpu: {name: nvidia.com/gpu, quantity: 1}}
  line: 6
  says: [leaves out nvidia.com/gpu, spec.batchSchedulerOptions.resources]
  passes: |
    apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
    metadata: {name: rollup}
    spec:
      batchScheduler: volcano
      batchSchedulerOptions:
        resources: {cpu: 5, memory: 7Gi, nvidia.com/gpu: 4}
      executor: {instances: 4, gpu: {name: nvidia.com/gpu, quantity: 1}}

spark-own-pod-group-broken:
  fails: |
    apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
    metadata: {name: rollup}
    spec:
      batchScheduler: volcano
      driver: {annotations: {scheduling.k8s.io/group-name: rollup}}
  line: 6
  says: [only on its driver, spec.executor.annotations]
  passes: |
    apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
    metadata: {name: rollup}
    spec:
      batchScheduler: volcano
      driver: {annotations: {scheduling.k8s.io/group-name: rollup}}
      executor: {annotations: {scheduling.k8s.io/group-name: rollup}}
