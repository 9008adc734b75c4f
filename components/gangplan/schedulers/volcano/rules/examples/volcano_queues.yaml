queue-parent-missing:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: vision}
    spec: {parent: reserch}
  line: 9
  says: [queue vision, parent reserch, "did you mean research?"]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: vision}
    spec: {parent: research}

queue-too-deep:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: a}
    spec: {}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: b}
    spec: {parent: a}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: c}
    spec: {parent: b}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: d}
    spec: {parent: c}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: e}
    spec: {parent: d}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: f}
    spec: {parent: e}
  line: 29
  says: [queue f, 6 levels, allows 5]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: a}
    spec: {}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: b}
    spec: {parent: a}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: c}
    spec: {parent: b}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: d}
    spec: {parent: c}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: e}
    spec: {parent: d}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: f}
    spec: {parent: d}

queue-children-above-parent:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {capability: {cpu: 16}}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: vision}
    spec: {parent: research, deserved: {cpu: 8}}
  line: 4
  says: ["(vision) have 8 cpu", research has no cpu, deserved on research to at least 8]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {deserved: {cpu: 16}}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: vision}
    spec: {parent: research, deserved: {cpu: 8}}

queue-capability-above-ancestor:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {capability: {cpu: 16}}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: vision}
    spec: {parent: research, capability: {cpu: 32}}
  line: 9
  says: [vision has a capability of 32 cpu, research above it has 16 cpu]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {capability: {cpu: 16}}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: vision}
    spec: {parent: research, capability: {cpu: 16}}

queue-amounts-out-of-order:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: serving}
    spec: {deserved: {cpu: 8}, capability: {cpu: 4}}
  line: 4
  says: [8 cpu under deserved, 4 cpu under capability, at least 8 cpu]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: serving}
    spec: {deserved: {cpu: 8}, capability: {cpu: 8}}

queue-amount-invalid:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {capability: {cpu: 8, nvidia.com/gpu: -1}}
  line: 4
  says: ["-1 nvidia.com/gpu", negative, leave the resource out]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {capability: {cpu: 8}}

queue-weight-out-of-range:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {weight: 100000}
  line: 4
  says: [weight 100000, 1 to 65535]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {weight: 100}

queue-spec-missing:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
  line: 1
  says: [research has no spec, "spec: {}"]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {}

queue-root-protected:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: root}
    spec: {capability: {cpu: 64}}
  line: 4
  says: [v1.15.1 refuses, capability of queue root]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: company}
    spec: {capability: {cpu: 64}}

queue-hierarchy-annotations-invalid:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: vision, annotations: {volcano.sh/hierarchy: root/ml/vision, volcano.sh/hierarchy-weights: 1/2}}
    spec: {}
  line: 3
  says: [path 'root/ml/vision', weights '1/2', for each part]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: vision, annotations: {volcano.sh/hierarchy: root/ml/vision, volcano.sh/hierarchy-weights: 1/2/1}}
    spec: {}

hierarchy-stops-scheduling:
  volcano: v1.13.3
  fails: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins: [{name: gang}, {name: predicates}, {name: capacity, enableHierarchy: true}]
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-1}
    status: {allocatable: {nvidia.com/gpu: 8}}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: training}
    spec: {capability: {nvidia.com/gpu: 16}}
  line: 18
  says: [capability of 16 nvidia.com/gpu, cluster has 8, nothing in any queue]
  passes: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins: [{name: gang}, {name: predicates}, {name: capacity, enableHierarchy: true}]
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-1}
    status: {allocatable: {nvidia.com/gpu: 8}}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: training}
    spec: {capability: {nvidia.com/gpu: 8}}

resource-name-unknown:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {capability: {gpu: 8}}
  line: 4
  says: [amount of gpu, nvidia.com/gpu]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {capability: {nvidia.com/gpu: 8}}

zero-is-not-a-limit:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {capability: {cpu: 0}}
  line: 4
  says: [0 cpu, no limit, vcctl queue operate]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {capability: {cpu: 1m}}

memory-without-unit:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {capability: {memory: 512}}
  line: 4
  says: [512 memory, read as bytes, Gi]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {capability: {memory: 512Gi}}

amounts-contradict:
  volcano: v1.12.4
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: serving}
    spec: {guarantee: {resource: {cpu: 8}}, capability: {cpu: 4}}
  line: 4
  says: [8 cpu under guarantee, 4 cpu under capability, at least 8 cpu]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: serving}
    spec: {guarantee: {resource: {cpu: 8}}, capability: {cpu: 8}}

shares-above-cluster:
  fails: |
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-1}
    status: {allocatable: {nvidia.com/gpu: 8}}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: training}
    spec: {deserved: {nvidia.com/gpu: 16}}
  line: 9
  says: [training come to 16 nvidia.com/gpu, the nodes have 8]
  passes: |
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-1}
    status: {allocatable: {nvidia.com/gpu: 8}}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: training}
    spec: {deserved: {nvidia.com/gpu: 8}}

deserved-ignored:
  fails: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins: [{name: gang}, {name: predicates}, {name: proportion}]
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: vision}
    spec: {deserved: {cpu: 12}}
  line: 13
  says: [proportion plugin, deserved amounts of vision, use the capacity plugin]
  passes: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins: [{name: gang}, {name: predicates}, {name: capacity}]
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: vision}
    spec: {deserved: {cpu: 12}}

weight-ignored:
  fails: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins: [{name: gang}, {name: predicates}, {name: capacity}]
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: vision}
    spec: {weight: 3}
  line: 13
  says: [capacity plugin, weight of vision, set deserved]
  passes: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins: [{name: gang}, {name: predicates}, {name: proportion}]
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: vision}
    spec: {weight: 3}

parent-ignored:
  fails: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins: [{name: gang}, {name: predicates}, {name: capacity}]
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {capability: {cpu: 16}}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: vision}
    spec: {parent: research}
  line: 18
  says: [research do not bind vision, "enableHierarchy: true"]
  passes: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins: [{name: gang}, {name: predicates}, {name: capacity, enableHierarchy: true}]
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {capability: {cpu: 16}}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: vision}
    spec: {parent: research}

dequeue-strategy-ignored:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {dequeueStrategy: fifo}
  line: 4
  says: ["dequeueStrategy: fifo", later jobs still pass, sla plugin]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {}

root-amounts-overwritten:
  volcano: v1.13.3
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: root}
    spec: {deserved: {cpu: 64}}
  line: 4
  says: [v1.13.3, its own totals, deserved of queue root]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: company}
    spec: {deserved: {cpu: 64}}

status-dropped:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {}
    status: {state: Closed}
  line: 5
  says: [state Closed, dropped, "--action close --name research"]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {}
