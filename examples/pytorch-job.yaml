# A PyTorchJob that trains on five whole nodes.
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: pretrain, namespace: language}
spec:
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      template: &pod
        spec:
          containers:
            - name: pytorch
              image: example.com/trainer:1.4
              resources:
                limits: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8}
    Worker:
      replicas: 4
      template: *pod
