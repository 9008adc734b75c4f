scheduler-conf-unreadable:
  fails: |
    actions: [enqueue, allocate]
    tiers:
    - plugins:
      - name: gang
      - name: predicates
  passes: |
    actions: enqueue, allocate
    tiers:
    - plugins:
      - name: gang
      - name: predicates

conf-text-dropped:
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
          - name: priority
            name: conformance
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
          - name: priority
          - name: conformance

unknown-conf-key:
  fails: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: overcommit
        overcommit-factor: 2
  passes: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: overcommit
        arguments: {overcommit-factor: 2}

unknown-action:
  fails: |
    actions: allocate, backFill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
  passes: |
    actions: allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates

unknown-plugin:
  fails: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: numaaware
  passes: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: numa-aware

plugin-listed-twice:
  fails: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: binpack
    - plugins:
      - name: binpack
  passes: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: binpack

switch-without-effect:
  fails: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: proportion
        enableHierarchy: true
  passes: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: capacity
        enableHierarchy: true

action-settings-ignored:
  fails: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
    configurations:
    - name: alocate
      arguments: {predicateErrorCacheEnable: false}
  passes: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
    configurations:
    - name: allocate
      arguments: {predicateErrorCacheEnable: false}

unknown-argument:
  fails: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: network-topology-aware
        arguments: {binpack.cpu: 2}
  passes: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: network-topology-aware
        arguments: {hypernode.binpack.cpu: 2}

argument-wrong-type:
  fails: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: binpack
        arguments: {binpack.weight: "10"}
  passes: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: binpack
        arguments: {binpack.weight: 10}

argument-out-of-range:
  fails: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: overcommit
        arguments: {overcommit-factor: 0.8}
  passes: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: overcommit
        arguments: {overcommit-factor: 1.0}

argument-needs-another:
  fails: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: deviceshare
        arguments: {deviceshare.SchedulePolicy: binpack}
  passes: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: deviceshare
        arguments: {deviceshare.SchedulePolicy: binpack, deviceshare.ScheduleWeight: 10}

conflicting-plugins:
  fails: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: proportion
      - name: capacity
  passes: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: capacity

conflicting-device-modes:
  fails: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: deviceshare
        arguments: {deviceshare.VGPUEnable: true, deviceshare.GPUSharingEnable: true}
  passes: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: deviceshare
        arguments: {deviceshare.VGPUEnable: true}

metrics-source-missing:
  fails: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: usage
  passes: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: usage
    metrics: {type: prometheus, address: "http://prometheus:9090"}

invalid-revocable-zone:
  fails: |
    actions: allocate, shuffle
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: tdm
        arguments: {tdm.revocable-zone.day: 9am-5pm}
  passes: |
    actions: allocate, shuffle
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: tdm
        arguments: {tdm.revocable-zone.day: 09:00-17:00}

invalid-resource-pattern:
  fails: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: resource-strategy-fit
        arguments: {resources: {"*/gpu": {type: MostAllocated}}}
  passes: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: resource-strategy-fit
        arguments: {resources: {"nvidia.com/*": {type: MostAllocated}}}

allocate-missing:
  fails: |
    actions: enqueue, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
  passes: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates

backfill-missing:
  fails: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate
        tiers:
        - plugins:
          - name: gang
          - name: predicates
    ---
    apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    metadata: {name: report}
    spec:
      tasks:
      - name: main
        replicas: 1
        template: {spec: {containers: [{name: main, image: busybox}]}}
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
    ---
    apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    metadata: {name: report}
    spec:
      tasks:
      - name: main
        replicas: 1
        template: {spec: {containers: [{name: main, image: busybox}]}}

predicates-missing:
  fails: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
  passes: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates

gang-plugin-missing:
  fails: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: predicates
  passes: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates

limits-not-enforced:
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
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: interns}
    spec: {capability: {nvidia.com/gpu: 4}}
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
          - name: proportion
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: interns}
    spec: {capability: {nvidia.com/gpu: 4}}

plugin-needs-action:
  fails: |
    actions: allocate
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: overcommit
  passes: |
    actions: enqueue, allocate
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: overcommit

admission-check-skipped:
  fails: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: overcommit
    - plugins:
      - name: proportion
  passes: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: overcommit
      - name: proportion

eviction-blocked:
  fails: |
    actions: enqueue, allocate, preempt
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: priority
  passes: |
    actions: enqueue, allocate, preempt
    tiers:
    - plugins:
      - name: priority
      - name: gang
        enablePreemptable: false
      - name: predicates

eviction-protection-bypassed:
  fails: |
    actions: allocate, reclaim
    tiers:
    - plugins:
      - name: gang
        enableReclaimable: false
      - name: predicates
      - name: conformance
    - plugins:
      - name: proportion
  passes: |
    actions: allocate, reclaim
    tiers:
    - plugins:
      - name: gang
        enableReclaimable: false
      - name: predicates
      - name: conformance
      - name: proportion

eviction-unchecked:
  fails: |
    actions: allocate, gangreclaim
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: proportion
  passes: |
    actions: allocate, gangreclaim
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: capacity

priority-not-enforced:
  fails: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate
        tiers:
        - plugins:
          - name: priority
          - name: gang
            enablePreemptable: false
          - name: predicates
    ---
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata: {name: urgent}
    value: 900
    ---
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata: {name: routine}
    value: 10
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: release}
    spec: {queue: research, priorityClassName: urgent, minMember: 1, minResources: {cpu: 8}}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: sweep}
    spec: {queue: research, priorityClassName: routine, minMember: 1, minResources: {cpu: 8}}
  passes: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, preempt
        tiers:
        - plugins:
          - name: priority
          - name: gang
            enablePreemptable: false
          - name: predicates
    ---
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata: {name: urgent}
    value: 900
    ---
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata: {name: routine}
    value: 10
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: release}
    spec: {queue: research, priorityClassName: urgent, minMember: 1, minResources: {cpu: 8}}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: sweep}
    spec: {queue: research, priorityClassName: routine, minMember: 1, minResources: {cpu: 8}}

enqueue-blocks-preempt:
  fails: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, preempt
        tiers:
        - plugins:
          - name: priority
          - name: gang
            enablePreemptable: false
          - name: predicates
          - name: proportion
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {capability: {cpu: 8}}
    ---
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata: {name: urgent}
    value: 900
    ---
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata: {name: routine}
    value: 10
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: release}
    spec: {queue: research, priorityClassName: urgent, minMember: 1, minResources: {cpu: 8}}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: sweep}
    spec: {queue: research, priorityClassName: routine, minMember: 1, minResources: {cpu: 8}}
  passes: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: allocate, preempt
        tiers:
        - plugins:
          - name: priority
          - name: gang
            enablePreemptable: false
          - name: predicates
          - name: proportion
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {capability: {cpu: 8}}
    ---
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata: {name: urgent}
    value: 900
    ---
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata: {name: routine}
    value: 10
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: release}
    spec: {queue: research, priorityClassName: urgent, minMember: 1, minResources: {cpu: 8}}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: sweep}
    spec: {queue: research, priorityClassName: routine, minMember: 1, minResources: {cpu: 8}}

enqueue-blocks-reclaim:
  fails: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, reclaim
        tiers:
        - plugins:
          - name: gang
            enableReclaimable: false
          - name: predicates
          - name: capacity
            enableHierarchy: true
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {deserved: {cpu: 16}, capability: {cpu: 16}}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: vision}
    spec: {parent: research, deserved: {cpu: 8}}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: speech}
    spec: {parent: research, deserved: {cpu: 8}}
  passes: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: allocate, reclaim
        tiers:
        - plugins:
          - name: gang
            enableReclaimable: false
          - name: predicates
          - name: capacity
            enableHierarchy: true
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {deserved: {cpu: 16}, capability: {cpu: 16}}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: vision}
    spec: {parent: research, deserved: {cpu: 8}}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: speech}
    spec: {parent: research, deserved: {cpu: 8}}

share-unprotected:
  volcano: v1.13.3
  fails: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: allocate, reclaim
        tiers:
        - plugins: [{name: gang, enableReclaimable: false}, {name: predicates}, {name: capacity}]
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: vision}
    spec: {deserved: {nvidia.com/gpu: 8}}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: speech}
    spec: {deserved: {nvidia.com/gpu: 8}}
  passes: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: allocate, reclaim
        tiers:
        - plugins: [{name: gang, enableReclaimable: false}, {name: predicates}, {name: capacity}]
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: vision}
    spec: {deserved: {nvidia.com/gpu: 8, cpu: 64, memory: 512Gi}}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: speech}
    spec: {deserved: {nvidia.com/gpu: 8, cpu: 64, memory: 512Gi}}

share-not-reclaimed:
  fails: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: allocate
        tiers:
        - plugins:
          - name: gang
            enableReclaimable: false
          - name: predicates
          - name: capacity
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: vision}
    spec: {deserved: {cpu: 8}}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: speech}
    spec: {deserved: {cpu: 8}}
  passes: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: allocate, reclaim
        tiers:
        - plugins:
          - name: gang
            enableReclaimable: false
          - name: predicates
          - name: capacity
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: vision}
    spec: {deserved: {cpu: 8}}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: speech}
    spec: {deserved: {cpu: 8}}

packing-ignores-accelerators:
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
          - name: binpack
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-1}
    status: {allocatable: {cpu: 64, nvidia.com/gpu: 8}}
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
          - name: binpack
            arguments: {binpack.resources: nvidia.com/gpu}
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-1}
    status: {allocatable: {cpu: 64, nvidia.com/gpu: 8}}

opposing-scores:
  fails: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: binpack
        arguments: {binpack.cpu: 5}
      - name: nodeorder
  passes: |
    actions: enqueue, allocate, backfill
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: binpack
        arguments: {binpack.cpu: 5}
      - name: nodeorder
        arguments: {leastrequested.weight: 0}

nodes-outside-topology-preferred:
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
          - name: network-topology-aware
    ---
    apiVersion: topology.volcano.sh/v1alpha1
    kind: HyperNode
    metadata:
      name: rack-1
    spec:
      tier: 1
      members:
      - {type: Node, selector: {exactMatch: {name: gpu-1}}}
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-1}
    status: {allocatable: {cpu: 64, nvidia.com/gpu: 8}}
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-2}
    status: {allocatable: {cpu: 64, nvidia.com/gpu: 8}}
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
          - name: network-topology-aware
    ---
    apiVersion: topology.volcano.sh/v1alpha1
    kind: HyperNode
    metadata:
      name: rack-1
    spec:
      tier: 1
      members:
      - {type: Node, selector: {exactMatch: {name: gpu-1}}}
      - {type: Node, selector: {exactMatch: {name: gpu-2}}}
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-1}
    status: {allocatable: {cpu: 64, nvidia.com/gpu: 8}}
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-2}
    status: {allocatable: {cpu: 64, nvidia.com/gpu: 8}}

node-sampling-hides-best:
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
          - name: network-topology-aware
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-scheduler}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args: [--scheduler-conf=/conf/volcano-scheduler.conf, --minimum-feasible-nodes=1]
          volumes: [{name: conf, configMap: {name: volcano-scheduler-configmap}}]
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-1}
    status: {allocatable: {cpu: 64, nvidia.com/gpu: 8}}
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-2}
    status: {allocatable: {cpu: 64, nvidia.com/gpu: 8}}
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
          - name: network-topology-aware
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-scheduler}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args:
            - --scheduler-conf=/conf/volcano-scheduler.conf
            - --minimum-feasible-nodes=1
            - --percentage-nodes-to-find=100
          volumes: [{name: conf, configMap: {name: volcano-scheduler-configmap}}]
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-1}
    status: {allocatable: {cpu: 64, nvidia.com/gpu: 8}}
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-2}
    status: {allocatable: {cpu: 64, nvidia.com/gpu: 8}}

unknown-flag:
  fails: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-scheduler}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args: [--schedule-interval=2s]
  passes: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-scheduler}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args: [--schedule-period=2s]

invalid-flag-value:
  fails: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-scheduler}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args: [--schedule-period=2]
  passes: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-scheduler}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args: [--schedule-period=2s]

node-selector-misread:
  fails: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-scheduler}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args: [--node-selector=pool=gpu]
  passes: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-scheduler}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args:
            - --node-selector=pool:gpu

flag-without-effect:
  fails: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-scheduler}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args: [--percentage-nodes-to-find=20, --minimum-percentage-nodes-to-find=50]
  passes: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-scheduler}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args: [--percentage-nodes-to-find=50]

scheduler-conf-not-found:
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
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-scheduler}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args: [--scheduler-conf=/conf/volcano-scheduler.conf]
            volumeMounts: [{name: conf, mountPath: /config}]
          volumes: [{name: conf, configMap: {name: volcano-scheduler-configmap}}]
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
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-scheduler}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args: [--scheduler-conf=/conf/volcano-scheduler.conf]
            volumeMounts: [{name: conf, mountPath: /conf}]
          volumes: [{name: conf, configMap: {name: volcano-scheduler-configmap}}]

scheduler-conf-never-reloaded:
  fails: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-scheduler}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args: [--scheduler-conf=/conf/volcano-scheduler.conf]
            volumeMounts: [{name: conf, mountPath: /conf/volcano-scheduler.conf, subPath: volcano-scheduler.conf}]
          volumes: [{name: conf, configMap: {name: volcano-scheduler-configmap}}]
  passes: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-scheduler}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args: [--scheduler-conf=/conf/volcano-scheduler.conf]
            volumeMounts: [{name: conf, mountPath: /conf}]
          volumes: [{name: conf, configMap: {name: volcano-scheduler-configmap}}]

replicas-without-election:
  fails: |
    custom:
      scheduler_replicas: 2
  passes: |
    custom:
      scheduler_replicas: 2
      leader_elect_enable: true

scheduler-unknown-to-controller:
  fails: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-scheduler}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args: [--scheduler-name=batch]
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-controllers}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-controller-manager:v1.15.1
  passes: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-scheduler}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args: [--scheduler-name=batch]
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-controllers}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-controller-manager:v1.15.1
            args: [--scheduler-name=batch]

chart-value-ignored:
  fails: |
    custom:
      scheduler_schedule_priod: 5s
  passes: |
    custom:
      scheduler_schedule_period: 5s

chart-value-wrong-type:
  fails: |
    custom:
      scheduler_config_override:
        actions: enqueue, allocate, backfill
        tiers:
        - plugins:
          - name: gang
          - name: predicates
  passes: |
    custom:
      scheduler_config_override: |
        actions: enqueue, allocate, backfill
        tiers:
        - plugins:
          - name: gang
          - name: predicates

discovery-conf-misread:
  fails: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-controller-configmap}
    data:
      volcano-controller.conf: |
        networkTopologyDiscovery:
        - source: label
          enable: true
          config:
            networkTopologyTypes:
              fabric:
              - nodeLabel: example.com/rack
              - nodeLabel: kubernetes.io/hostname
  passes: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-controller-configmap}
    data:
      volcano-controller.conf: |
        networkTopologyDiscovery:
        - source: label
          enabled: true
          config:
            networkTopologyTypes:
              fabric:
              - nodeLabel: example.com/rack
              - nodeLabel: kubernetes.io/hostname

discovery-never-runs:
  fails: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-controller-configmap}
    data:
      volcano-controller.conf: |
        networkTopologyDiscovery:
        - source: label
          config:
            networkTopologyTypes:
              fabric:
              - nodeLabel: example.com/rack
              - nodeLabel: kubernetes.io/hostname
  passes: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-controller-configmap}
    data:
      volcano-controller.conf: |
        networkTopologyDiscovery:
        - source: label
          enabled: true
          config:
            networkTopologyTypes:
              fabric:
              - nodeLabel: example.com/rack
              - nodeLabel: kubernetes.io/hostname

discovery-levels-wrong:
  fails: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-controller-configmap}
    data:
      volcano-controller.conf: |
        networkTopologyDiscovery:
        - source: label
          enabled: true
          config:
            networkTopologyTypes:
              fabric:
              - nodeLabel: example.com/spine
              - nodeLabel: example.com/rack
  passes: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-controller-configmap}
    data:
      volcano-controller.conf: |
        networkTopologyDiscovery:
        - source: label
          enabled: true
          config:
            networkTopologyTypes:
              fabric:
              - nodeLabel: example.com/spine
              - nodeLabel: example.com/rack
              - nodeLabel: kubernetes.io/hostname

hypernode-claimed-by-discovery:
  fails: |
    apiVersion: topology.volcano.sh/v1alpha1
    kind: HyperNode
    metadata:
      name: rack-1
      labels: {volcano.sh/network-topology-source: label}
    spec:
      tier: 1
      members:
      - {type: Node, selector: {exactMatch: {name: gpu-1}}}
  passes: |
    apiVersion: topology.volcano.sh/v1alpha1
    kind: HyperNode
    metadata:
      name: rack-1
    spec:
      tier: 1
      members:
      - {type: Node, selector: {exactMatch: {name: gpu-1}}}

drf-hierarchy-ignored:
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
          - name: drf
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata:
      name: vision
      annotations: {volcano.sh/hierarchy: root/vision, volcano.sh/hierarchy-weights: 1/2}
    spec: {}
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
          - name: drf
            enableHierarchy: true
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata:
      name: vision
      annotations: {volcano.sh/hierarchy: root/vision, volcano.sh/hierarchy-weights: 1/2}
    spec: {}

eviction-vote-restarts:
  fails: |
    actions: allocate, backfill, preempt
    tiers:
      - plugins:
          - name: priority
          - name: gang
          - name: conformance
          - name: predicates
          - name: proportion
  passes: |
    actions: allocate, backfill, preempt
    tiers:
      - plugins:
          - name: conformance
          - name: priority
          - name: gang
          - name: predicates
          - name: proportion
