apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: chat, namespace: default}
spec:
  enableInTreeAutoscaling: true
  headGroupSpec:
    template:
      spec:
        containers:
          - name: ray-head
            image: rayproject/ray:2.54.0
            resources:
              limits: {cpu: 4, memory: 16Gi}
  workerGroupSpecs:
    - groupName: replicas
      replicas: 4
      minReplicas: 4
      maxReplicas: 20
      template:
        spec:
          containers:
            - name: ray-worker
              image: rayproject/ray:2.54.0-gpu
              resources:
                limits: {cpu: 8, memory: 64Gi, nvidia.com/gpu: 1}
