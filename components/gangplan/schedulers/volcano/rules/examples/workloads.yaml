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
  line: 8
  says: [subgroup workers, matches no pod, add matchLabelKeys]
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

hard-topology-not-enforced:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: train}
    spec:
      networkTopology: {mode: hard}
  line: 5
  says: [names no tier, highestTierAllowed]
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
  line: 5
  says: [ignores its tier 1, mode hard]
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
  line: 24
  says: [priority class urgent, never preempts, gangpreempt]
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
  line: 8
  says: [no weights, volcano.sh/resource-strategy-weight]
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
  line: 22
  says: [LeastAllocated at weight 10, binpack.weight 10, resourceStrategyFitWeight]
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
  line: 16
  says: [asks for volcano-pack, queue research, "schedulerName: volcano-spread"]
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
  line: 18
  says: [Job train, no PodGroups, "--scheduler-name=volcano-spread"]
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
  line: 16
  says: [v1.12.4, every node group, volcano.sh/queue-name]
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
  line: 16
  says: [volcano.sh/cooldown-time, add cdp]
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
  line: 18
  says: [volcano.sh/vgpu-number, "deviceshare.VGPUEnable: true"]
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
  line: 9
  says: [needs 16 nvidia.com/gpu, ResourceQuota team allows 8, raise requests.nvidia.com/gpu]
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
  line: 5
  says: [key nvidia.com/gpu, limits nothing, write requests.nvidia.com/gpu]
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
