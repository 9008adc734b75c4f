# An ordinary Job that trains on two whole nodes. `gangplan place` gives it a queue and a rack.
apiVersion: batch/v1
kind: Job
metadata: {name: ablation, namespace: vision}
spec:
  completionMode: Indexed
  completions: 2
  parallelism: 2
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: example.com/trainer:1.4
          resources:
            limits: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8}
