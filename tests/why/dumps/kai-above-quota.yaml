apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: '2026-12-29T01:40:03Z'
    labels: {kubernetes.io/hostname: r0-0, rack: r0}
    name: r0-0
  spec: {}
  status:
    allocatable: {cpu: '96', memory: 1Ti, nvidia.com/gpu: '8', pods: '110'}
    conditions:
    - {status: 'True', type: Ready}
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: '2026-12-29T01:40:03Z'
    labels: {kubernetes.io/hostname: r0-1, rack: r0}
    name: r0-1
  spec: {}
  status:
    allocatable: {cpu: '96', memory: 1Ti, nvidia.com/gpu: '8', pods: '110'}
    conditions:
    - {status: 'True', type: Ready}
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: '2026-12-29T01:40:03Z'
    labels: {kubernetes.io/hostname: r1-0, rack: r1}
    name: r1-0
  spec: {}
  status:
    allocatable: {cpu: '96', memory: 1Ti, nvidia.com/gpu: '8', pods: '110'}
    conditions:
    - {status: 'True', type: Ready}
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: '2026-12-29T01:40:03Z'
    labels: {kubernetes.io/hostname: r1-1, rack: r1}
    name: r1-1
  spec: {}
  status:
    allocatable: {cpu: '96', memory: 1Ti, nvidia.com/gpu: '8', pods: '110'}
    conditions:
    - {status: 'True', type: Ready}
- apiVersion: scheduling.run.ai/v2
  kind: Queue
  metadata: {creationTimestamp: '2026-12-29T01:40:05Z', name: speech}
  spec:
    resources:
      cpu: {limit: -1, overQuotaWeight: 1, quota: -1}
      gpu: {limit: -1, overQuotaWeight: 1, quota: 16}
      memory: {limit: -1, overQuotaWeight: 1, quota: -1}
- apiVersion: scheduling.run.ai/v2
  kind: Queue
  metadata: {creationTimestamp: '2026-12-29T01:40:05Z', name: vision}
  spec:
    resources:
      cpu: {limit: -1, overQuotaWeight: 1, quota: -1}
      gpu: {limit: -1, overQuotaWeight: 1, quota: 16}
      memory: {limit: -1, overQuotaWeight: 1, quota: -1}
- apiVersion: scheduling.run.ai/v2alpha2
  kind: PodGroup
  metadata:
    annotations: {kai.scheduler/last-start-timestamp: '2026-12-29T01:40:05Z'}
    creationTimestamp: '2026-12-29T01:40:05Z'
    name: earlier
    namespace: default
  spec: {minMember: 2, priorityClassName: fixed, queue: speech}
- apiVersion: scheduling.run.ai/v2alpha2
  kind: PodGroup
  metadata: {creationTimestamp: '2026-12-29T01:40:09Z', name: train, namespace: default}
  spec: {minMember: 1, priorityClassName: fixed, queue: speech}
  status:
    resourcesStatus: {}
    schedulingConditions:
    - lastTransitionTime: '2026-12-29T01:40:09Z'
      message: 'NonPreemptibleOverQuota: Non-preemptible workload is over quota. Workload requested 8 GPUs, but speech quota
        is 16 GPUs, while 16 GPUs are already allocated for non-preemptible pods. Use a preemptible workload to go over
        quota..'
      nodePool: default
      reason: Unschedulable
      reasons:
      - details:
          queueDetails:
            name: speech
            podGroupRequestedNonPreemptibleResources: {cpu: '1', memory: '1073741824', nvidia.com/gpu: '8'}
            podGroupRequestedResources: {cpu: '1', memory: '1073741824', nvidia.com/gpu: '8'}
            queueAllocatedNonPreemptibleResources: {cpu: '2', memory: '2147483648', nvidia.com/gpu: '16'}
            queueAllocatedResources: {cpu: '2', memory: '2147483648', nvidia.com/gpu: '16'}
            queueDeservedResources: {cpu: -1m, memory: '-1', nvidia.com/gpu: '16'}
            queueRequestedResources: {cpu: '3', memory: '3221225472', nvidia.com/gpu: '24'}
            queueResourceLimits: {cpu: -1m, memory: '-1', nvidia.com/gpu: '0'}
        message: Non-preemptible workload is over quota. Workload requested 8 GPUs, but speech quota is 16 GPUs, while 16
          GPUs are already allocated for non-preemptible pods. Use a preemptible workload to go over quota.
        reason: NonPreemptibleOverQuota
      status: 'True'
      type: UnschedulableOnNodePool
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {pod-group-name: earlier}
    creationTimestamp: '2026-12-29T01:40:05Z'
    labels: {job: earlier, team: speech}
    name: earlier-0
    namespace: default
  spec:
    containers:
    - image: none
      name: main
      resources:
        limits: {cpu: '1', memory: '1073741824', nvidia.com/gpu: '8'}
        requests: {cpu: '1', memory: '1073741824', nvidia.com/gpu: '8'}
    nodeName: r0-0
    preemptionPolicy: PreemptLowerPriority
    priority: 100
    priorityClassName: fixed
    schedulerName: kai-scheduler
    tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-29T01:40:05Z', status: 'True', type: PodScheduled}
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {pod-group-name: earlier}
    creationTimestamp: '2026-12-29T01:40:05Z'
    labels: {job: earlier, team: speech}
    name: earlier-1
    namespace: default
  spec:
    containers:
    - image: none
      name: main
      resources:
        limits: {cpu: '1', memory: '1073741824', nvidia.com/gpu: '8'}
        requests: {cpu: '1', memory: '1073741824', nvidia.com/gpu: '8'}
    nodeName: r0-1
    preemptionPolicy: PreemptLowerPriority
    priority: 100
    priorityClassName: fixed
    schedulerName: kai-scheduler
    tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-29T01:40:05Z', status: 'True', type: PodScheduled}
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {pod-group-name: train}
    creationTimestamp: '2026-12-29T01:40:09Z'
    labels: {job: train, team: speech}
    name: train-0
    namespace: default
  spec:
    containers:
    - image: none
      name: main
      resources:
        limits: {cpu: '1', memory: '1073741824', nvidia.com/gpu: '8'}
        requests: {cpu: '1', memory: '1073741824', nvidia.com/gpu: '8'}
    preemptionPolicy: PreemptLowerPriority
    priority: 100
    priorityClassName: fixed
    schedulerName: kai-scheduler
    tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-29T01:40:09Z', message: 'NonPreemptibleOverQuota: Non-preemptible workload is over quota.
        Workload requested 8 GPUs, but speech quota is 16 GPUs, while 16 GPUs are already allocated for non-preemptible
        pods. Use a preemptible workload to go over quota..', reason: Unschedulable, status: 'False', type: PodScheduled}
    phase: Pending
- apiVersion: scheduling.k8s.io/v1
  kind: PriorityClass
  metadata: {creationTimestamp: '2026-12-29T01:40:03Z', name: fixed}
  preemptionPolicy: PreemptLowerPriority
  value: 100
- apiVersion: kai.scheduler/v1alpha1
  kind: Topology
  metadata: {creationTimestamp: '2026-12-29T01:40:04Z', name: fabric}
  spec:
    levels:
    - {nodeLabel: rack}
kind: List
