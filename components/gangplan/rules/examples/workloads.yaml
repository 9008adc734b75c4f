ray-name-rejected:
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: llama-3.1}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: llama-3-1}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}

ray-spec-rejected:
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
          minReplicas: 4
          maxReplicas: 2
          template:
            spec: {containers: [{name: main, image: app}]}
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
          minReplicas: 2
          maxReplicas: 2
          template:
            spec: {containers: [{name: main, image: app}]}

ray-job-unsupported:
  batchScheduler: kai-scheduler
  fails: |
    apiVersion: ray.io/v1
    kind: RayJob
    metadata: {name: train}
    spec:
      rayClusterSpec:
        headGroupSpec:
          template:
            spec: {containers: [{name: main, image: app}]}
  passes: |
    apiVersion: ray.io/v1
    kind: RayJob
    metadata: {name: train}
    spec:
      submissionMode: HTTPMode
      rayClusterSpec:
        headGroupSpec:
          template:
            spec: {containers: [{name: main, image: app}]}

ray-topology-label-invalid:
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {volcano.sh/network-topology-mode: Hard, volcano.sh/network-topology-highest-tier-allowed: "1"}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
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

replicas-below-minimum:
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
          minReplicas: 2
          template:
            spec: {containers: [{name: main, image: app}]}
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
          minReplicas: 2
          replicas: 2
          template:
            spec: {containers: [{name: main, image: app}]}

subgroup-name-refused:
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
        - groupName: gpu_workers
          replicas: 2
          template:
            spec: {containers: [{name: main, image: app}]}
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: gpu-workers
          replicas: 2
          template:
            spec: {containers: [{name: main, image: app}]}

group-topology-unnamed:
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
          template:
            metadata:
              annotations: {kai.scheduler/topology-required-placement: rack}
            spec: {containers: [{name: main, image: app}]}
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
          replicas: 2
          template:
            metadata:
              annotations: {kai.scheduler/topology: fabric, kai.scheduler/topology-required-placement: rack}
            spec: {containers: [{name: main, image: app}]}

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

template-bypasses-scheduler:
  batchScheduler: none
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {schedulerName: kai-scheduler, containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          replicas: 2
          template:
            spec: {containers: [{name: main, image: app}]}
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {schedulerName: kai-scheduler, containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          replicas: 2
          template:
            spec: {schedulerName: kai-scheduler, containers: [{name: main, image: app}]}

subgroup-without-label-keys:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: train}
    spec:
      minMember: 4
      subGroupPolicy:
        - name: workers
          labelSelector: {matchLabels: {role: worker}}
          subGroupSize: 4
          minSubGroups: 1
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: train}
    spec:
      minMember: 4
      subGroupPolicy:
        - name: workers
          labelSelector: {matchLabels: {role: worker}}
          subGroupSize: 4
          minSubGroups: 1
          matchLabelKeys: [role]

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

scheduler-not-in-use:
  batchScheduler: kai-scheduler
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {volcano.sh/queue-name: research}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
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

scheduler-choice-overridden:
  batchScheduler: volcano
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {schedulerName: default-scheduler, containers: [{name: main, image: app}]}
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}

ray-cron-job-metadata-dropped:
  fails: |
    apiVersion: ray.io/v1
    kind: RayCronJob
    metadata:
      name: nightly
      labels: {kai.scheduler/queue: research}
    spec:
      schedule: "0 2 * * *"
      jobTemplate:
        rayClusterSpec:
          headGroupSpec:
            template:
              spec: {schedulerName: kai-scheduler, containers: [{name: main, image: app}]}
  passes: |
    apiVersion: ray.io/v1
    kind: RayCronJob
    metadata: {name: nightly}
    spec:
      schedule: "0 2 * * *"
      jobTemplate:
        rayClusterSpec:
          headGroupSpec:
            template:
              metadata:
                labels: {kai.scheduler/queue: research}
              spec: {schedulerName: kai-scheduler, containers: [{name: main, image: app}]}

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

ray-group-name-repeated:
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
          template:
            spec: {containers: [{name: main, image: app}]}
        - groupName: workers
          replicas: 2
          template:
            spec: {containers: [{name: main, image: app}]}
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
          replicas: 2
          template:
            spec: {containers: [{name: main, image: app}]}
        - groupName: loaders
          replicas: 2
          template:
            spec: {containers: [{name: main, image: app}]}

replicas-out-of-bounds:
  batchScheduler: volcano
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
          replicas: 8
          maxReplicas: 4
          template:
            spec: {containers: [{name: main, image: app}]}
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
          replicas: 4
          maxReplicas: 4
          template:
            spec: {containers: [{name: main, image: app}]}

gang-is-head-alone:
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {volcano.sh/network-topology-mode: hard, volcano.sh/network-topology-highest-tier-allowed: "1"}
    spec:
      enableInTreeAutoscaling: true
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          minReplicas: 0
          template:
            spec: {containers: [{name: main, image: app}]}
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {volcano.sh/network-topology-mode: hard, volcano.sh/network-topology-highest-tier-allowed: "1"}
    spec:
      enableInTreeAutoscaling: true
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          minReplicas: 4
          template:
            spec: {containers: [{name: main, image: app}]}

gang-smaller-than-cluster:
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
          replicas: 8
          minReplicas: 1
          template:
            spec: {containers: [{name: main, image: app}]}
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
          replicas: 8
          minReplicas: 8
          template:
            spec: {containers: [{name: main, image: app}]}

scale-up-can-evict-cluster:
  batchScheduler: kai-scheduler
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      enableInTreeAutoscaling: true
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          replicas: 1
          minReplicas: 0
          template:
            spec: {containers: [{name: main, image: app}]}
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      enableInTreeAutoscaling: true
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          replicas: 1
          minReplicas: 1
          template:
            spec: {containers: [{name: main, image: app}]}

group-level-binds-all-replicas:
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
          numOfHosts: 4
          template:
            metadata:
              annotations: {kai.scheduler/topology: fabric, kai.scheduler/topology-required-placement: rack}
            spec: {containers: [{name: main, image: app}]}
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
          replicas: 1
          numOfHosts: 4
          template:
            metadata:
              annotations: {kai.scheduler/topology: fabric, kai.scheduler/topology-required-placement: rack}
            spec: {containers: [{name: main, image: app}]}

pod-group-shared:
  batchScheduler: volcano
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
    ---
    apiVersion: ray.io/v1
    kind: RayJob
    metadata: {name: train}
    spec:
      rayClusterSpec:
        headGroupSpec:
          template:
            spec: {containers: [{name: main, image: app}]}
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
    ---
    apiVersion: ray.io/v1
    kind: RayJob
    metadata: {name: evaluate}
    spec:
      rayClusterSpec:
        headGroupSpec:
          template:
            spec: {containers: [{name: main, image: app}]}

pod-group-field-erased:
  batchScheduler: volcano
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: ray-train-pg}
    spec:
      networkTopology: {mode: hard, highestTierName: rack}
    ---
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: ray-train-pg}
    spec:
      networkTopology: {mode: hard, highestTierAllowed: 1}
    ---
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}

pod-group-outdated:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: ray-train-pg}
    spec:
      queue: default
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
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: ray-train-pg}
    spec:
      queue: research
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

submitter-in-no-subgroup:
  fails: |
    apiVersion: ray.io/v1
    kind: RayJob
    metadata: {name: train}
    spec:
      submitterPodTemplate:
        spec: {schedulerName: kai-scheduler, containers: [{name: main, image: app}]}
      rayClusterSpec:
        headGroupSpec:
          template:
            spec: {schedulerName: kai-scheduler, containers: [{name: main, image: app}]}
  passes: |
    apiVersion: ray.io/v1
    kind: RayJob
    metadata: {name: train}
    spec:
      submitterPodTemplate:
        spec: {containers: [{name: main, image: app}]}
      rayClusterSpec:
        headGroupSpec:
          template:
            spec: {schedulerName: kai-scheduler, containers: [{name: main, image: app}]}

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

gang-priority-ambiguous:
  batchScheduler: kai-scheduler
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {priorityClassName: train, containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          replicas: 2
          template:
            spec: {priorityClassName: build-preemptible, containers: [{name: main, image: app}]}
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {priorityClassName: train, containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          replicas: 2
          template:
            spec: {priorityClassName: train, containers: [{name: main, image: app}]}

pod-priority-unset:
  batchScheduler: volcano
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {ray.io/priority-class-name: urgent}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {ray.io/priority-class-name: urgent}
    spec:
      headGroupSpec:
        template:
          spec: {priorityClassName: urgent, containers: [{name: main, image: app}]}

hard-topology-not-enforced:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: train}
    spec:
      networkTopology: {mode: hard}
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: train}
    spec:
      networkTopology: {mode: hard, highestTierAllowed: 1}

soft-topology-tier-ignored:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: train}
    spec:
      networkTopology: {mode: soft, highestTierAllowed: 1}
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: train}
    spec:
      networkTopology: {mode: hard, highestTierAllowed: 1}

topology-gang-cannot-preempt:
  fails: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: allocate, preempt, backfill
        tiers:
          - plugins:
              - {name: priority}
              - {name: gang}
              - {name: predicates}
              - {name: network-topology-aware}
    ---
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
      networkTopology: {mode: hard, highestTierAllowed: 1}
  passes: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: allocate, gangpreempt, backfill
        tiers:
          - plugins:
              - {name: priority}
              - {name: gang}
              - {name: predicates}
              - {name: network-topology-aware}
    ---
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
      networkTopology: {mode: hard, highestTierAllowed: 1}

pod-scoring-ignored:
  fails: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: train}
    spec:
      parallelism: 1
      template:
        metadata:
          annotations: {volcano.sh/resource-strategy-scoring-type: LeastAllocated}
        spec: {schedulerName: volcano, restartPolicy: Never, containers: [{name: main, image: app}]}
  passes: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: train}
    spec:
      parallelism: 1
      template:
        metadata:
          annotations: {volcano.sh/resource-strategy-scoring-type: LeastAllocated, volcano.sh/resource-strategy-weight: '{"cpu": 1}'}
        spec: {schedulerName: volcano, restartPolicy: Never, containers: [{name: main, image: app}]}

pod-scoring-outweighed:
  fails: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins:
              - {name: priority}
              - {name: gang}
              - {name: predicates}
              - {name: resource-strategy-fit}
              - {name: binpack, arguments: {binpack.weight: 10}}
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: train}
    spec:
      parallelism: 1
      template:
        metadata:
          annotations: {volcano.sh/resource-strategy-scoring-type: LeastAllocated, volcano.sh/resource-strategy-weight: '{"cpu": 1}'}
        spec: {schedulerName: volcano, restartPolicy: Never, containers: [{name: main, image: app}]}
  passes: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins:
              - {name: priority}
              - {name: gang}
              - {name: predicates}
              - {name: resource-strategy-fit}
              - {name: binpack, arguments: {binpack.weight: 1}}
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: train}
    spec:
      parallelism: 1
      template:
        metadata:
          annotations: {volcano.sh/resource-strategy-scoring-type: LeastAllocated, volcano.sh/resource-strategy-weight: '{"cpu": 1}'}
        spec: {schedulerName: volcano, restartPolicy: Never, containers: [{name: main, image: app}]}

scheduler-differs-from-queue:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata:
      name: research
      annotations: {volcano.sh/scheduler-policy: spread}
    spec: {}
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: train}
    spec:
      parallelism: 1
      template:
        metadata:
          annotations: {scheduling.volcano.sh/queue-name: research}
        spec: {schedulerName: volcano-pack, restartPolicy: Never, containers: [{name: main, image: app}]}
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata:
      name: research
      annotations: {volcano.sh/scheduler-policy: spread}
    spec: {}
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: train}
    spec:
      parallelism: 1
      template:
        metadata:
          annotations: {scheduling.volcano.sh/queue-name: research}
        spec: {schedulerName: volcano-spread, restartPolicy: Never, containers: [{name: main, image: app}]}

ray-not-routed-to-policy:
  batchScheduler: volcano
  fails: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-spread}
    spec:
      template:
        spec:
          containers:
            - name: main
              image: volcanosh/vc-scheduler:v1.15.1
              args: [--scheduler-name=volcano-spread, --scheduler-conf=/conf/volcano-scheduler.conf]
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata:
      name: research
      annotations: {volcano.sh/scheduler-policy: spread}
    spec: {}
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
  passes: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-spread}
    spec:
      template:
        spec:
          containers:
            - name: main
              image: volcanosh/vc-scheduler:v1.15.1
              args: [--scheduler-name=volcano-spread, --scheduler-conf=/conf/volcano-scheduler.conf]
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata:
      name: research
      annotations: {volcano.sh/scheduler-policy: spread}
    spec: {}
    ---
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {volcano.sh/queue-name: default}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}

pods-get-no-pod-group:
  fails: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-controllers}
    spec:
      template:
        spec:
          containers:
            - name: main
              image: volcanosh/vc-controller-manager:v1.15.1
              args: [--scheduler-name=volcano]
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: train}
    spec:
      parallelism: 1
      template:
        spec: {schedulerName: volcano-spread, restartPolicy: Never, containers: [{name: main, image: app}]}
  passes: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-controllers}
    spec:
      template:
        spec:
          containers:
            - name: main
              image: volcanosh/vc-controller-manager:v1.15.1
              args: [--scheduler-name=volcano, --scheduler-name=volcano-spread]
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: train}
    spec:
      parallelism: 1
      template:
        spec: {schedulerName: volcano-spread, restartPolicy: Never, containers: [{name: main, image: app}]}

pods-escape-node-groups:
  volcano: v1.12.4
  fails: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins:
              - {name: priority}
              - {name: gang}
              - {name: predicates}
              - {name: nodegroup}
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: train}
    spec:
      parallelism: 1
      template:
        spec: {schedulerName: volcano, restartPolicy: Never, containers: [{name: main, image: app}]}
  passes: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins:
              - {name: priority}
              - {name: gang}
              - {name: predicates}
              - {name: nodegroup}
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: train}
    spec:
      parallelism: 1
      template:
        metadata:
          annotations: {scheduling.volcano.sh/queue-name: research}
        spec: {schedulerName: volcano, restartPolicy: Never, containers: [{name: main, image: app}]}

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

workload-needs-plugin:
  fails: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
        - plugins:
          - name: gang
          - name: predicates
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: train
      annotations: {volcano.sh/cooldown-time: 10m}
    spec:
      schedulerName: volcano
      containers: [{name: main, image: app}]
  passes: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
        - plugins:
          - name: gang
          - name: predicates
          - name: cdp
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: train
      annotations: {volcano.sh/cooldown-time: 10m}
    spec:
      schedulerName: volcano
      containers: [{name: main, image: app}]

device-sharing-off:
  fails: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
        - plugins:
          - name: gang
          - name: predicates
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: train
    spec:
      schedulerName: volcano
      containers: [{name: main, image: app, resources: {limits: {volcano.sh/vgpu-number: 1}}}]
  passes: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
        - plugins:
          - name: gang
          - name: predicates
          - name: deviceshare
            arguments: {deviceshare.VGPUEnable: true}
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: train
    spec:
      schedulerName: volcano
      containers: [{name: main, image: app, resources: {limits: {volcano.sh/vgpu-number: 1}}}]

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
    metadata: {name: gpu-1}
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
  passes: |
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-1, labels: {nvidia.com/gpu.memory: "81920"}}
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
  passes: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: train
      labels: {kai.scheduler/queue: research}
    spec:
      schedulerName: kai-scheduler
      containers: [{name: main, image: app}]

gang-above-resource-quota:
  fails: |
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: team}
    spec:
      hard: {requests.nvidia.com/gpu: 8}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: train}
    spec:
      minResources: {nvidia.com/gpu: 16}
  passes: |
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: team}
    spec:
      hard: {requests.nvidia.com/gpu: 16}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: train}
    spec:
      minResources: {nvidia.com/gpu: 16}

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

resource-quota-key-ignored:
  fails: |
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: team}
    spec:
      hard: {nvidia.com/gpu: 8}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: train}
    spec:
      minResources: {nvidia.com/gpu: 8}
  passes: |
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: team}
    spec:
      hard: {requests.nvidia.com/gpu: 8}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: train}
    spec:
      minResources: {nvidia.com/gpu: 8}
