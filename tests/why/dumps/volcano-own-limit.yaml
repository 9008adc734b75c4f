apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: '2026-12-26T09:55:26Z'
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
    creationTimestamp: '2026-12-26T09:55:26Z'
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
    creationTimestamp: '2026-12-26T09:55:26Z'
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
    creationTimestamp: '2026-12-26T09:55:26Z'
    labels: {kubernetes.io/hostname: r1-1, rack: r1}
    name: r1-1
  spec: {}
  status:
    allocatable: {cpu: '96', memory: 1Ti, nvidia.com/gpu: '8', pods: '110'}
    conditions:
    - {status: 'True', type: Ready}
- apiVersion: scheduling.volcano.sh/v1beta1
  kind: Queue
  metadata: {creationTimestamp: '2026-12-26T09:55:28Z', name: default}
  spec:
    dequeueStrategy: traverse
    guarantee: {}
    reclaimable: true
    weight: 1
  status:
    allocated: {cpu: '0', memory: '0'}
    reservation: {}
    state: Open
- apiVersion: scheduling.volcano.sh/v1beta1
  kind: Queue
  metadata: {creationTimestamp: '2026-12-26T09:55:28Z', name: root}
  spec:
    dequeueStrategy: traverse
    guarantee: {}
    reclaimable: false
    weight: 1
  status:
    allocated: {cpu: '2', memory: 2Gi, nvidia.com/gpu: '16', pods: '2'}
    reservation: {}
    state: Open
- apiVersion: scheduling.volcano.sh/v1beta1
  kind: Queue
  metadata: {creationTimestamp: '2026-12-26T09:55:29Z', name: speech}
  spec:
    capability: {nvidia.com/gpu: '16'}
    dequeueStrategy: traverse
    parent: root
    reclaimable: true
    weight: 1
  status:
    allocated: {cpu: '2', memory: 2Gi, nvidia.com/gpu: '16', pods: '2'}
    reservation: {}
    state: Open
- apiVersion: scheduling.volcano.sh/v1beta1
  kind: Queue
  metadata: {creationTimestamp: '2026-12-26T09:55:29Z', name: vision}
  spec: {dequeueStrategy: traverse, parent: root, reclaimable: true, weight: 1}
  status:
    allocated: {cpu: '0', memory: '0'}
    reservation: {}
    state: Open
- apiVersion: scheduling.volcano.sh/v1beta1
  kind: PodGroup
  metadata: {creationTimestamp: '2026-12-26T09:55:29Z', name: earlier, namespace: default}
  spec:
    minMember: 2
    minResources: {cpu: '2', memory: '2147483648', nvidia.com/gpu: '16'}
    queue: speech
  status:
    conditions:
    - {lastTransitionTime: '2026-12-26T09:55:29Z', reason: tasks in gang are ready to be scheduled, status: 'True', type: Scheduled}
    phase: Running
    running: 2
- apiVersion: scheduling.volcano.sh/v1beta1
  kind: PodGroup
  metadata: {creationTimestamp: '2026-12-26T09:55:32Z', name: train, namespace: default}
  spec:
    minMember: 1
    minResources: {cpu: '1', memory: '1073741824', nvidia.com/gpu: '8'}
    queue: speech
  status:
    conditions:
    - {lastTransitionTime: '2026-12-26T09:55:32Z', message: '1/1 tasks in gang unschedulable: pod group is not ready, 1
        Pending, 1 minAvailable; Pending: 1 Unschedulable', reason: NotEnoughResources, status: 'True', type: Unschedulable}
    phase: Pending
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {scheduling.k8s.io/group-name: earlier}
    creationTimestamp: '2026-12-26T09:55:29Z'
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
    nodeName: r1-0
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    schedulerName: volcano
    tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-26T09:55:29Z', status: 'True', type: PodScheduled}
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {scheduling.k8s.io/group-name: earlier}
    creationTimestamp: '2026-12-26T09:55:29Z'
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
    nodeName: r1-1
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    schedulerName: volcano
    tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-26T09:55:29Z', status: 'True', type: PodScheduled}
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {scheduling.k8s.io/group-name: train}
    creationTimestamp: '2026-12-26T09:55:32Z'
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
    schedulerName: volcano
    tolerations:
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-26T09:55:32Z', message: 'pod group is not ready, 1 Pending, 1 minAvailable; Pending:
        1 Unschedulable', reason: Unschedulable, status: 'False', type: PodScheduled}
    phase: Pending
- apiVersion: topology.volcano.sh/v1alpha1
  kind: HyperNode
  metadata: {creationTimestamp: '2026-12-26T09:55:28Z', name: fabric-r0}
  spec:
    members:
    - selector:
        labelMatch:
          matchLabels: {rack: r0}
      type: Node
    tier: 1
    tierName: rack
- apiVersion: topology.volcano.sh/v1alpha1
  kind: HyperNode
  metadata: {creationTimestamp: '2026-12-26T09:55:28Z', name: fabric-r1}
  spec:
    members:
    - selector:
        labelMatch:
          matchLabels: {rack: r1}
      type: Node
    tier: 1
    tierName: rack
- apiVersion: v1
  data: {volcano-scheduler.conf: "actions: 'enqueue, allocate, backfill'\ntiers:\n  - plugins:\n      - name: priority\n\
      \      - name: gang\n      - name: conformance\n      - name: predicates\n      - name: proportion\n      - name:\
      \ binpack\n        arguments:\n          binpack.resources: nvidia.com/gpu\n          binpack.resources.nvidia.com/gpu:\
      \ 10\n          binpack.weight: 10\n      - name: network-topology-aware\n        arguments:\n          hypernode.binpack.cpu:\
      \ 1\n          hypernode.binpack.memory: 2\n          hypernode.binpack.resources: nvidia.com/gpu\n          hypernode.binpack.resources.nvidia.com/gpu:\
      \ 10\n          weight: 20\n"}
  kind: ConfigMap
  metadata: {creationTimestamp: '2026-12-26T09:55:26Z', name: volcano-scheduler-configmap, namespace: volcano-system}
kind: List
