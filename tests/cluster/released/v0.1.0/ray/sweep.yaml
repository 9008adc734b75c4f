apiVersion: ray.io/v1
kind: RayJob
metadata: {name: sweep, namespace: default}
spec:
  entrypoint: python sweep.py --trials 16
  shutdownAfterJobFinishes: true
  rayClusterSpec:
    headGroupSpec:
      template:
        spec:
          containers:
            - name: ray-head
              image: rayproject/ray:2.54.0
              resources:
                limits: {cpu: 2, memory: 8Gi}
    workerGroupSpecs:
      - groupName: trials
        replicas: 4
        minReplicas: 4
        maxReplicas: 4
        template:
          spec:
            containers:
              - name: ray-worker
                image: rayproject/ray:2.54.0-gpu
                resources:
                  limits: {cpu: 8, memory: 64Gi, nvidia.com/gpu: 1}
