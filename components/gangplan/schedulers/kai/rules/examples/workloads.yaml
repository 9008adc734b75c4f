workload-in-other-node-pool:
  fails: |
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata:
      name: research
      labels: {kai.scheduler/node-pool: h100}
    spec:
      resources:
        gpu: {quota: 8, limit: -1, overQuotaWeight: 1}
        cpu: {quota: -1, limit: -1}
        memory: {quota: -1, limit: -1}
    ---
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {kai.scheduler/queue: research}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
  line: 16
  says: [no shard sees both, "kai.scheduler/node-pool: h100"]
  passes: |
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata:
      name: research
      labels: {kai.scheduler/node-pool: h100}
    spec:
      resources:
        gpu: {quota: 8, limit: -1, overQuotaWeight: 1}
        cpu: {quota: -1, limit: -1}
        memory: {quota: -1, limit: -1}
    ---
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {kai.scheduler/queue: research, kai.scheduler/node-pool: h100}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}

topology-level-unusable:
  fails: |
    apiVersion: kai.scheduler/v1alpha1
    kind: Topology
    metadata: {name: fabric}
    spec: {levels: [{nodeLabel: rack}]}
    ---
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      annotations: {kai.scheduler/topology: fabric, kai.scheduler/topology-required-placement: racks}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
  line: 10
  says: [racks, topology fabric, "did you mean rack?"]
  passes: |
    apiVersion: kai.scheduler/v1alpha1
    kind: Topology
    metadata: {name: fabric}
    spec: {levels: [{nodeLabel: rack}]}
    ---
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      annotations: {kai.scheduler/topology: fabric, kai.scheduler/topology-required-placement: rack}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}

non-preemptible-above-quota:
  fails: |
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: research}
    spec:
      resources:
        gpu: {quota: 0, limit: -1, overQuotaWeight: 1}
        cpu: {quota: -1, limit: -1}
        memory: {quota: -1, limit: -1}
    ---
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {kai.scheduler/queue: research, ray.io/priority-class-name: inference}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app, resources: {limits: {nvidia.com/gpu: 1}}}]}
  line: 14
  says: [inference has value 125, its 1 gpu, "quota of queue research, which is 0"]
  passes: |
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: research}
    spec:
      resources:
        gpu: {quota: 0, limit: -1, overQuotaWeight: 1}
        cpu: {quota: -1, limit: -1}
        memory: {quota: -1, limit: -1}
    ---
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {kai.scheduler/queue: research, ray.io/priority-class-name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app, resources: {limits: {nvidia.com/gpu: 1}}}]}

workload-queue-unnamed:
  batchScheduler: kai-scheduler
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {project: llama}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
  line: 5
  says: [queue llama, project label, kai.scheduler/queue]
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {project: llama, kai.scheduler/queue: research}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}

workload-topology-unknown:
  fails: |
    apiVersion: kai.scheduler/v1alpha1
    kind: Topology
    metadata: {name: fabric}
    spec: {levels: [{nodeLabel: rack}]}
    ---
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      annotations: {kai.scheduler/topology: fabrik, kai.scheduler/topology-required-placement: rack}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
  line: 10
  says: [Topology fabrik, "did you mean fabric?"]
  passes: |
    apiVersion: kai.scheduler/v1alpha1
    kind: Topology
    metadata: {name: fabric}
    spec: {levels: [{nodeLabel: rack}]}
    ---
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      annotations: {kai.scheduler/topology: fabric, kai.scheduler/topology-required-placement: rack}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}

preemption-policy-ignored:
  fails: |
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata: {name: urgent}
    value: 90
    preemptionPolicy: Never
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec: {schedulerName: kai-scheduler, priorityClassName: urgent, containers: [{name: main, image: app}]}
  line: 5
  says: ["preemptionPolicy: Never on urgent", train can evict]
  passes: |
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata: {name: urgent}
    value: 90
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec: {schedulerName: kai-scheduler, priorityClassName: urgent, containers: [{name: main, image: app}]}

gpu-share-refused:
  fails: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: train
      annotations: {gpu-memory: 8Gi}
    spec:
      schedulerName: kai-scheduler
      containers: [{name: main, image: app}]
  line: 5
  says: ["gpu-memory: 8Gi", MiB with no unit]
  passes: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: train
      annotations: {gpu-memory: "8192"}
    spec:
      schedulerName: kai-scheduler
      containers: [{name: main, image: app}]

gpu-share-fits-no-node:
  fails: |
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-1, labels: {nvidia.com/gpu.memory: "40960"}}
    status: {allocatable: {nvidia.com/gpu: 8}}
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: train
      annotations: {gpu-memory: "65536"}
    spec:
      schedulerName: kai-scheduler
      containers: [{name: main, image: app}]
  line: 10
  says: ["gpu-memory: 65536", that much memory, at most 40900 MiB]
  passes: |
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-1, labels: {nvidia.com/gpu.memory: "40960"}}
    status: {allocatable: {nvidia.com/gpu: 8}}
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: train
      annotations: {gpu-memory: "8192"}
    spec:
      schedulerName: kai-scheduler
      containers: [{name: main, image: app}]

gpu-sharing-off:
  fails: |
    apiVersion: kai.scheduler/v1
    kind: Config
    metadata: {name: kai-config}
    spec: {admission: {gpuSharing: false}}
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: train
      annotations: {gpu-memory: "8192"}
    spec:
      schedulerName: kai-scheduler
      containers: [{name: main, image: app}]
  line: 10
  says: [without GPU sharing, spec.admission.gpuSharing]
  passes: |
    apiVersion: kai.scheduler/v1
    kind: Config
    metadata: {name: kai-config}
    spec: {admission: {gpuSharing: true}}
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: train
      annotations: {gpu-memory: "8192"}
    spec:
      schedulerName: kai-scheduler
      containers: [{name: main, image: app}]

workload-subgroup-unknown:
  fails: |
    apiVersion: scheduling.run.ai/v2alpha2
    kind: PodGroup
    metadata: {name: train}
    spec:
      queue: research
      minMember: 1
      subGroups: [{name: workers, minMember: 1}]
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: train-0
      labels: {kai.scheduler/subgroup-name: worker}
      annotations: {pod-group-name: train}
    spec:
      schedulerName: kai-scheduler
      containers: [{name: main, image: app}]
  line: 13
  says: [subgroup worker, PodGroup train, "did you mean workers?"]
  passes: |
    apiVersion: scheduling.run.ai/v2alpha2
    kind: PodGroup
    metadata: {name: train}
    spec:
      queue: research
      minMember: 1
      subGroups: [{name: workers, minMember: 1}]
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: train-0
      labels: {kai.scheduler/subgroup-name: workers}
      annotations: {pod-group-name: train}
    spec:
      schedulerName: kai-scheduler
      containers: [{name: main, image: app}]
