scheduler-conf-unreadable:
  fails: |
    actions: [enqueue, allocate]
    tiers:
    - plugins:
      - name: gang
      - name: predicates
  line: 1
  says: [actions is a list, rejects the whole file, one string]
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
  line: 12
  says: [name is set twice, add the dash]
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
  line: 7
  says: [ignores overcommit-factor, indent it under arguments]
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
  line: 1
  says: [no action backFill, rejects the whole file, "did you mean backfill?"]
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
  line: 6
  says: [no plugin numaaware, skipped, "did you mean numa-aware?"]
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
  line: 8
  says: [binpack is listed twice, last entry's arguments, score counts twice]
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
  line: 7
  says: [enableHierarchy, no effect on proportion, "drf, capacity, nodegroup"]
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
  line: 7
  says: [alocate is not an action, "did you mean allocate?"]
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
  line: 7
  says: [network-topology-aware ignores binpack.cpu, hypernode.binpack]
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
  line: 7
  says: [binpack.weight, 'the string "10"', 1 is used]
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
  line: 7
  says: [overcommit-factor, "0.8, so 1.2 is used", 1 or more]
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
  line: 7
  says: [deviceshare.SchedulePolicy, set deviceshare.ScheduleWeight]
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
  line: 6
  says: [proportion and capacity, two different shares]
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
  line: 7
  says: [deviceshare.GPUSharingEnable, deviceshare.VGPUEnable, scheduler exits]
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
  line: 6
  says: [metrics has no type, idle to usage, prometheus]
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
  line: 7
  says: [tdm.revocable-zone.day, 9am-5pm, "10:00-21:00"]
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
  line: 7
  says: ["pattern */gpu", "one * at its end"]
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
  line: 1
  says: [no pod that requests a resource, add allocate]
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
  line: 6
  says: [pods of report, request nothing, add backfill]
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
  line: 2
  says: [taints are ignored, add predicates]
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
  line: 2
  says: [minMember is not enforced, add gang]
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
  line: 15
  says: [capability of interns, add proportion]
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
  line: 6
  says: [overcommit has no effect, add enqueue]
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
  line: 8
  says: [never asks proportion, overcommit in tier 1, in one tier]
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
  line: 4
  says: [gang plugin keeps preempt, replace preempt with gangpreempt]
  passes: |
    actions: enqueue, allocate, gangpreempt
    tiers:
    - plugins:
      - name: priority
      - name: gang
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
  line: 9
  says: [reclaim can evict system pods, conformance and proportion in one tier]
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
  line: 1
  says: [gangreclaim, evicts from any queue, use capacity]
  passes: |
    actions: allocate, gangreclaim
    tiers:
    - plugins:
      - name: gang
      - name: predicates
      - name: capacity

eviction-breaks-gangs:
  fails: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1}
    policies:
      default:
        actions: [allocate, backfill, preempt]
    priorityClasses:
      routine: {value: 10}
      urgent: {value: 900}
  line: 5
  says: [preempt evicts pod by pod, hold their GPUs, replace preempt with gangpreempt]
  passes: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1}
    policies:
      default:
        actions: [allocate, backfill, gangpreempt]
    priorityClasses:
      routine: {value: 10}
      urgent: {value: 900}

gang-eviction-limited:
  fails: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1, scheduler: {}}
    queues:
      speech: {deserved: {nvidia.com/gpu: 32}, nodeGroups: {required: [h100]}}
      vision: {deserved: {nvidia.com/gpu: 32}, nodeGroups: {required: [h100]}}
      notebooks: {nodeGroups: {required: [l4]}}
  line: 2
  says: [evict from node groups, "set reclaimable: false"]
  passes: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1, scheduler: {}}
    queues:
      speech: {deserved: {nvidia.com/gpu: 32}, nodeGroups: {required: [h100]}}
      vision: {deserved: {nvidia.com/gpu: 32}, nodeGroups: {required: [h100]}}
      notebooks: {nodeGroups: {required: [l4]}, reclaimable: false}

gang-never-reclaimed:
  fails: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1, scheduler: {}}
    nodes:
      h100: {count: 8, allocatable: {cpu: 96, memory: 1Ti, nvidia.com/gpu: 8}}
    queues:
      speech: {deserved: {nvidia.com/gpu: 32}}
      vision: {deserved: {nvidia.com/gpu: 32}}
    workloads:
      train:
        queue: vision
        manifest:
          apiVersion: batch/v1
          kind: Job
          metadata: {name: train, namespace: ml}
          spec:
            parallelism: 6
            template:
              spec:
                restartPolicy: Never
                containers: [{name: main, image: train, resources: {limits: {nvidia.com/gpu: 8}}}]
  line: 10
  says: [more nvidia.com/gpu than vision deserves, limit its queue to the share]
  passes: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1, scheduler: {}}
    nodes:
      h100: {count: 8, allocatable: {cpu: 96, memory: 1Ti, nvidia.com/gpu: 8}}
    queues:
      speech: {deserved: {nvidia.com/gpu: 32}}
      vision: {deserved: {nvidia.com/gpu: 32}}
    workloads:
      train:
        queue: vision
        manifest:
          apiVersion: batch/v1
          kind: Job
          metadata: {name: train, namespace: ml}
          spec:
            parallelism: 4
            template:
              spec:
                restartPolicy: Never
                containers: [{name: main, image: train, resources: {limits: {nvidia.com/gpu: 8}}}]

share-reclaimed-in-turn:
  fails: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1, scheduler: {}}
    queues:
      speech: {deserved: {nvidia.com/gpu: 32, cpu: 256}}
      vision: {deserved: {nvidia.com/gpu: 32, cpu: 256}}
  line: 4
  says: [speech and vision, evict each other without end, only accelerators]
  passes: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1, scheduler: {}}
    queues:
      speech: {deserved: {nvidia.com/gpu: 32}}
      vision: {deserved: {nvidia.com/gpu: 32}}

gangpreempt-ignores-never:
  fails: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1, scheduler: {}}
    priorityClasses:
      routine: {value: 10}
      patient: {value: 500, preemptionPolicy: Never}
      urgent: {value: 900}
  line: 5
  says: [a job of patient evicts lower ones, "lowest value, 10"]
  passes: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1, scheduler: {}}
    priorityClasses:
      routine: {value: 10}
      patient: {value: 10, preemptionPolicy: Never}
      urgent: {value: 900}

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
  line: 6
  says: [release (urgent), sweep (routine), add gangpreempt]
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
  line: 6
  says: [more cpu than its capability, keeps release out, remove enqueue]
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
  line: 6
  says: [research is full, reclaim never runs, remove enqueue]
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
  line: 18
  says: [speech and vision, add cpu and memory, v1.14.0 or later]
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
  line: 6
  says: [speech and vision, add gangreclaim]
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
  line: 11
  says: [does not pack nvidia.com/gpu, "binpack.resources.nvidia.com/gpu: 10"]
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
  line: 8
  says: [nodeorder spreads, binpack.weight 1, "leastrequested.weight: 0"]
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
  line: 11
  says: ["in no HyperNode: gpu-2", "hypernode.binpack.normal-pod.enable: false"]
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
  line: 11
  says: [1 of the 2 nodes, "--percentage-nodes-to-find=100"]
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
  line: 9
  says: [no flag --schedule-interval, exits at start]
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
  line: 9
  says: ["--schedule-period is 2", not a duration, exits at start]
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
  line: 9
  says: [drops pool=gpu, uses every node, "pool:gpu"]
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
  line: 9
  says: ["--minimum-percentage-nodes-to-find", "--percentage-nodes-to-find is above 0"]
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
  line: 20
  says: [/conf/volcano-scheduler.conf, "did you mean /config/volcano-scheduler.conf?"]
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
  line: 10
  says: [subPath, never reach the scheduler, as a directory]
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
  line: 2
  says: [2 replicas, "custom.leader_elect_enable: true"]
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
  line: 9
  says: [batch get no PodGroup, "--scheduler-name=volcano --scheduler-name=batch"]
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
  line: 2
  says: [custom.scheduler_schedule_priod, "did you mean custom.scheduler_schedule_period?"]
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
  line: 2
  says: [custom.scheduler_config_override is a map, needs a string]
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
  line: 8
  says: [ignores enable, "did you mean enabled?"]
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
  line: 7
  says: [discovery from label is off, "add enabled: true"]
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
  line: 13
  says: [last label of fabric, example.com/rack, "nodeLabel: kubernetes.io/hostname"]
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
  line: 5
  says: [rack-1, volcano.sh/network-topology-source, discovery deletes it]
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
  line: 17
  says: [volcano.sh/hierarchy of vision, "drf with enableHierarchy: true"]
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
  line: 6
  says: [priority and gang, conformance starts again, list conformance first]
  passes: |
    actions: allocate, backfill, preempt
    tiers:
      - plugins:
          - name: conformance
          - name: priority
          - name: gang
          - name: predicates
          - name: proportion

reclaim-never-ends:
  fails: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1, scheduler: {}}
    queues:
      speech: {deserved: {nvidia.com/gpu: 32}, priority: 10}
      vision: {deserved: {nvidia.com/gpu: 32}}
  line: 4
  says: [back to speech, the same priority, limit of speech]
  passes: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1, scheduler: {}}
    queues:
      speech: {deserved: {nvidia.com/gpu: 32}, limit: {nvidia.com/gpu: 32}, priority: 10}
      vision: {deserved: {nvidia.com/gpu: 32}}
