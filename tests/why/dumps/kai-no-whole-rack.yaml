apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: '2026-12-29T01:39:37Z'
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
    creationTimestamp: '2026-12-29T01:39:37Z'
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
    creationTimestamp: '2026-12-29T01:39:37Z'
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
    creationTimestamp: '2026-12-29T01:39:37Z'
    labels: {kubernetes.io/hostname: r1-1, rack: r1}
    name: r1-1
  spec: {}
  status:
    allocatable: {cpu: '96', memory: 1Ti, nvidia.com/gpu: '8', pods: '110'}
    conditions:
    - {status: 'True', type: Ready}
- apiVersion: scheduling.run.ai/v2
  kind: Queue
  metadata: {creationTimestamp: '2026-12-29T01:39:41Z', name: speech}
  spec:
    resources:
      cpu: {limit: -1, overQuotaWeight: 1, quota: -1}
      gpu: {limit: -1, overQuotaWeight: 1, quota: 16}
      memory: {limit: -1, overQuotaWeight: 1, quota: -1}
- apiVersion: scheduling.run.ai/v2
  kind: Queue
  metadata: {creationTimestamp: '2026-12-29T01:39:41Z', name: vision}
  spec:
    resources:
      cpu: {limit: -1, overQuotaWeight: 1, quota: -1}
      gpu: {limit: -1, overQuotaWeight: 1, quota: 16}
      memory: {limit: -1, overQuotaWeight: 1, quota: -1}
- apiVersion: scheduling.run.ai/v2alpha2
  kind: PodGroup
  metadata:
    annotations: {kai.scheduler/last-start-timestamp: '2026-12-29T01:39:41Z'}
    creationTimestamp: '2026-12-29T01:39:41Z'
    name: notebook-r0-0
    namespace: default
  spec: {minMember: 1, queue: vision}
- apiVersion: scheduling.run.ai/v2alpha2
  kind: PodGroup
  metadata:
    annotations: {kai.scheduler/last-start-timestamp: '2026-12-29T01:39:41Z'}
    creationTimestamp: '2026-12-29T01:39:41Z'
    name: notebook-r1-0
    namespace: default
  spec: {minMember: 1, queue: vision}
- apiVersion: scheduling.run.ai/v2alpha2
  kind: PodGroup
  metadata: {creationTimestamp: '2026-12-29T01:39:44Z', name: train, namespace: default}
  spec:
    minMember: 2
    queue: speech
    topologyConstraint: {requiredTopologyLevel: rack, topology: fabric}
  status:
    resourcesStatus: {}
    schedulingConditions:
    - lastTransitionTime: '2026-12-29T01:39:45Z'
      message: "Unable to schedule podgroup: node-group r0 can allocate only 1 of 2 required pods. \nnode-group r1 can allocate\
        \ only 1 of 2 required pods. \ntopology fabric, requirement rack couldn't be satisfied for job <default/train>."
      nodePool: default
      reason: Unschedulable
      reasons:
      - {message: node-group r0 can allocate only 1 of 2 required pods, reason: Not enough resources for the workload}
      - {message: node-group r1 can allocate only 1 of 2 required pods, reason: Not enough resources for the workload}
      - {message: 'topology fabric, requirement rack couldn''t be satisfied for job <default/train>', reason: PodSchedulingErrors}
      status: 'True'
      type: UnschedulableOnNodePool
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {pod-group-name: notebook-r0-0}
    creationTimestamp: '2026-12-29T01:39:41Z'
    labels: {job: notebook-r0-0, team: vision}
    name: notebook-r0-0-0
    namespace: default
  spec:
    containers:
    - image: none
      name: main
      resources:
        limits: {cpu: '1', memory: '1073741824', nvidia.com/gpu: '1'}
        requests: {cpu: '1', memory: '1073741824', nvidia.com/gpu: '1'}
    nodeName: r0-0
    nodeSelector: {kubernetes.io/hostname: r0-0}
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    schedulerName: kai-scheduler
    tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-29T01:39:41Z', status: 'True', type: PodScheduled}
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {pod-group-name: notebook-r1-0}
    creationTimestamp: '2026-12-29T01:39:41Z'
    labels: {job: notebook-r1-0, team: vision}
    name: notebook-r1-0-0
    namespace: default
  spec:
    containers:
    - image: none
      name: main
      resources:
        limits: {cpu: '1', memory: '1073741824', nvidia.com/gpu: '1'}
        requests: {cpu: '1', memory: '1073741824', nvidia.com/gpu: '1'}
    nodeName: r1-0
    nodeSelector: {kubernetes.io/hostname: r1-0}
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    schedulerName: kai-scheduler
    tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-29T01:39:41Z', status: 'True', type: PodScheduled}
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {pod-group-name: train}
    creationTimestamp: '2026-12-29T01:39:44Z'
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
    priority: 0
    schedulerName: kai-scheduler
    tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-29T01:39:45Z', message: "Unable to schedule podgroup: node-group r0 can allocate only\
        \ 1 of 2 required pods. \nnode-group r1 can allocate only 1 of 2 required pods. \ntopology fabric, requirement rack\
        \ couldn't be satisfied for job <default/train>.", reason: Unschedulable, status: 'False', type: PodScheduled}
    phase: Pending
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {pod-group-name: train}
    creationTimestamp: '2026-12-29T01:39:44Z'
    labels: {job: train, team: speech}
    name: train-1
    namespace: default
  spec:
    containers:
    - image: none
      name: main
      resources:
        limits: {cpu: '1', memory: '1073741824', nvidia.com/gpu: '8'}
        requests: {cpu: '1', memory: '1073741824', nvidia.com/gpu: '8'}
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    schedulerName: kai-scheduler
    tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-29T01:39:45Z', message: "Unable to schedule podgroup: node-group r0 can allocate only\
        \ 1 of 2 required pods. \nnode-group r1 can allocate only 1 of 2 required pods. \ntopology fabric, requirement rack\
        \ couldn't be satisfied for job <default/train>.", reason: Unschedulable, status: 'False', type: PodScheduled}
    phase: Pending
- apiVersion: scheduling.k8s.io/v1
  kind: PriorityClass
  metadata: {creationTimestamp: '2026-12-29T01:39:37Z', name: fixed}
  preemptionPolicy: PreemptLowerPriority
  value: 100
- apiVersion: kai.scheduler/v1alpha1
  kind: Topology
  metadata: {creationTimestamp: '2026-12-29T01:39:39Z', name: fabric}
  spec:
    levels:
    - {nodeLabel: rack}
kind: List
