gang-waits-for-missing-pods:
  batchScheduler: kai-scheduler
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          replicas: 2
          suspend: true
          template:
            spec: {containers: [{name: main, image: app}]}
  line: 11
  says: [2 pods of workers, suspended, replicas and minReplicas to 0]
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          replicas: 0
          template:
            spec: {containers: [{name: main, image: app}]}

workload-queue-closed-or-parent:
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {kai.scheduler/queue: default-parent-queue}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
  line: 5
  says: [default-parent-queue, has children]
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {kai.scheduler/queue: default-queue}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}

gang-above-queue-limit:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {capability: {nvidia.com/gpu: 8}}
    ---
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {volcano.sh/queue-name: research}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          replicas: 2
          template:
            spec: {containers: [{name: main, image: app, resources: {limits: {nvidia.com/gpu: 8}}}]}
  line: 10
  says: [needs 16 nvidia.com/gpu, research is limited to 8, raise capability]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {capability: {nvidia.com/gpu: 16}}
    ---
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {volcano.sh/queue-name: research}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          replicas: 2
          template:
            spec: {containers: [{name: main, image: app, resources: {limits: {nvidia.com/gpu: 8}}}]}

pod-fits-no-node:
  fails: |
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-1}
    spec: {taints: [{key: reserved, effect: NoSchedule}]}
    status: {allocatable: {nvidia.com/gpu: 8}}
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: train}
    spec:
      parallelism: 1
      template:
        spec: {schedulerName: volcano, restartPolicy: Never, containers: [{name: main, image: app}]}
  line: 13
  says: [Job train, does not tolerate reserved, add a toleration]
  passes: |
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-1}
    spec: {taints: [{key: reserved, effect: NoSchedule}]}
    status: {allocatable: {nvidia.com/gpu: 8}}
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: train}
    spec:
      parallelism: 1
      template:
        spec: {schedulerName: volcano, tolerations: [{operator: Exists}], restartPolicy: Never, containers: [{name: main, image: app}]}

gang-above-nodes:
  batchScheduler: volcano
  fails: |
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-1}
    status: {allocatable: {nvidia.com/gpu: 8}}
    ---
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          replicas: 2
          template:
            spec: {containers: [{name: main, image: app, resources: {limits: {nvidia.com/gpu: 8}}}]}
  line: 8
  says: [needs 16 nvidia.com/gpu, nodes that it can use have 8]
  passes: |
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-1}
    status: {allocatable: {nvidia.com/gpu: 8}}
    ---
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          replicas: 2
          template:
            spec: {containers: [{name: main, image: app, resources: {limits: {nvidia.com/gpu: 4}}}]}

gang-above-domain:
  fails: |
    apiVersion: kai.scheduler/v1alpha1
    kind: Topology
    metadata: {name: fabric}
    spec: {levels: [{nodeLabel: rack}]}
    ---
    apiVersion: v1
    kind: Node
    metadata:
      name: gpu-1
      labels: {rack: r1}
    status: {allocatable: {nvidia.com/gpu: 8}}
    ---
    apiVersion: v1
    kind: Node
    metadata:
      name: gpu-2
      labels: {rack: r2}
    status: {allocatable: {nvidia.com/gpu: 8}}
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
      workerGroupSpecs:
        - groupName: workers
          replicas: 2
          template:
            spec: {containers: [{name: main, image: app, resources: {limits: {nvidia.com/gpu: 8}}}]}
  line: 24
  says: [16 nvidia.com/gpu in one rack, the largest has 8]
  passes: |
    apiVersion: kai.scheduler/v1alpha1
    kind: Topology
    metadata: {name: fabric}
    spec: {levels: [{nodeLabel: rack}]}
    ---
    apiVersion: v1
    kind: Node
    metadata:
      name: gpu-1
      labels: {rack: r1}
    status: {allocatable: {nvidia.com/gpu: 8}}
    ---
    apiVersion: v1
    kind: Node
    metadata:
      name: gpu-2
      labels: {rack: r1}
    status: {allocatable: {nvidia.com/gpu: 8}}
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
      workerGroupSpecs:
        - groupName: workers
          replicas: 2
          template:
            spec: {containers: [{name: main, image: app, resources: {limits: {nvidia.com/gpu: 8}}}]}

scheduling-key-misplaced:
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      annotations: {kai.scheduler/queue: research}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
  line: 5
  says: [kai.scheduler/queue, RayCluster's annotations, RayCluster's labels]
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {kai.scheduler/queue: research}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}

scheduling-key-misspelt:
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {volcano.sh/queue: research}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
  line: 5
  says: [the key volcano.sh/queue, "did you mean volcano.sh/queue-name?"]
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {volcano.sh/queue-name: research}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}

topology-request-dropped:
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {volcano.sh/network-topology-highest-tier-allowed: "1"}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
  line: 5
  says: [only beside a mode, "volcano.sh/network-topology-mode: hard"]
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {volcano.sh/network-topology-mode: hard, volcano.sh/network-topology-highest-tier-allowed: "1"}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}

scheduling-value-invalid:
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {kai.scheduler/queue: research, kai.scheduler/preemptibility: "true"}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
  line: 5
  says: ["kai.scheduler/preemptibility: true", preemptible or non-preemptible]
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {kai.scheduler/queue: research, kai.scheduler/preemptibility: preemptible}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}

workload-queue-unknown:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: train}
    spec:
      queue: reserch
  line: 10
  says: [Queue reserch, "did you mean research?"]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: train}
    spec:
      queue: research

workload-priority-class-unknown:
  fails: |
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata: {name: urgent}
    value: 1000
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: train}
    spec:
      priorityClassName: urgnet
  line: 10
  says: [PriorityClass urgnet, "did you mean urgent?"]
  passes: |
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata: {name: urgent}
    value: 1000
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: train}
    spec:
      priorityClassName: urgent

workload-pod-group-unknown:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: train}
    spec:
      minMember: 1
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: train}
    spec:
      parallelism: 1
      template:
        metadata:
          annotations: {scheduling.k8s.io/group-name: trian}
        spec: {schedulerName: volcano, restartPolicy: Never, containers: [{name: main, image: app}]}
  line: 14
  says: [PodGroup trian, "did you mean train?"]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: train}
    spec:
      minMember: 1
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: train}
    spec:
      parallelism: 1
      template:
        metadata:
          annotations: {scheduling.k8s.io/group-name: train}
        spec: {schedulerName: volcano, restartPolicy: Never, containers: [{name: main, image: app}]}

scheduler-name-unknown:
  fails: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: train
      annotations: {scheduling.volcano.sh/queue-name: research}
    spec:
      schedulerName: Volcano
      containers: [{name: main, image: app}]
  line: 7
  says: [schedulerName Volcano, "did you mean volcano?"]
  passes: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: train
      annotations: {scheduling.volcano.sh/queue-name: research}
    spec:
      schedulerName: volcano
      containers: [{name: main, image: app}]

scheduler-name-missing:
  fails: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: train
      labels: {kai.scheduler/queue: research}
    spec:
      containers: [{name: main, image: app}]
  line: 6
  says: [go to default-scheduler, "schedulerName: kai-scheduler"]
  passes: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: train
      labels: {kai.scheduler/queue: research}
    spec:
      schedulerName: kai-scheduler
      containers: [{name: main, image: app}]
