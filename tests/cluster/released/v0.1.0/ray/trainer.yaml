apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: trainer, namespace: default}
spec:
  headGroupSpec:
    template:
      spec:
        containers:
          - name: ray-head
            image: rayproject/ray:2.54.0
            resources:
              limits: {cpu: 8, memory: 32Gi}
  workerGroupSpecs:
    - groupName: learners
      replicas: 2
      minReplicas: 2
      maxReplicas: 2
      template: &whole-node
        spec:
          containers:
            - name: ray-worker
              image: rayproject/ray:2.54.0-gpu
              resources:
                limits: {cpu: 80, memory: 900Gi, nvidia.com/gpu: 8}
    - groupName: rollouts
      replicas: 2
      minReplicas: 2
      maxReplicas: 2
      template: *whole-node
