no-node-allowed:
  fails: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins: [{name: gang}, {name: predicates}, {name: nodegroup, arguments: {strict: false}}]
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: adhoc}
    spec:
      affinity:
        nodeGroupAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [h100]}
  line: 14
  says: [queue adhoc, only rules groups out, as required]
  passes: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins: [{name: gang}, {name: predicates}, {name: nodegroup, arguments: {strict: false}}]
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: adhoc}
    spec:
      affinity:
        nodeGroupAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [general]}

default-queue-stranded:
  fails: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins: [{name: gang}, {name: predicates}, {name: nodegroup}]
  line: 8
  says: [queue default, run nowhere, "strict: false"]
  passes: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins: [{name: gang}, {name: predicates}, {name: nodegroup, arguments: {strict: false}}]

node-group-unknown:
  fails: |
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-1, labels: {volcano.sh/nodegroup-name: training}}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec:
      affinity:
        nodeGroupAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [trainig]}
  line: 10
  says: [node group trainig, "did you mean training?"]
  passes: |
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-1, labels: {volcano.sh/nodegroup-name: training}}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec:
      affinity:
        nodeGroupAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [training]}

affinity-not-enforced:
  fails: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins: [{name: gang}, {name: predicates}]
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec:
      affinity:
        nodeGroupAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [h100]}
  line: 14
  says: [affinity of research, add the nodegroup plugin]
  passes: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins: [{name: gang}, {name: predicates}, {name: nodegroup, arguments: {strict: false}}]
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec:
      affinity:
        nodeGroupAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [h100]}

affinity-not-inherited:
  fails: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins: [{name: gang}, {name: predicates}, {name: nodegroup, arguments: {strict: false}}]
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec:
      affinity:
        nodeGroupAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [h100]}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: vision}
    spec: {parent: research}
  line: 14
  says: [pass down the affinity of research, "enableHierarchy: true"]
  passes: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins: [{name: gang}, {name: predicates}, {name: nodegroup, enableHierarchy: true, arguments: {strict: false}}]
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec:
      affinity:
        nodeGroupAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [h100]}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: vision}
    spec: {parent: research}

affinity-not-soft:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec:
      affinity:
        nodeGroupAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [h100]}
  line: 6
  says: [research prefers h100, no group that it does not list]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec:
      affinity:
        nodeGroupAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [h100]}

policies-share-nodes:
  fails: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins: [{name: gang}, {name: predicates}, {name: nodegroup, arguments: {strict: false}}]
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-policy-spread}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins: [{name: gang}, {name: predicates}, {name: nodegroup, arguments: {strict: false}}]
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-spread}
    spec:
      template:
        spec:
          containers:
            - image: volcanosh/vc-scheduler:v1.15.1
              args: [--scheduler-name=volcano-spread, --scheduler-conf=/conf/volcano-scheduler.conf, --leader-elect=false]
              volumeMounts: [{name: conf, mountPath: /conf}]
          volumes: [{name: conf, configMap: {name: volcano-policy-spread}}]
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: training}
    spec:
      affinity:
        nodeGroupAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [h100]}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: serving, annotations: {volcano.sh/scheduler-policy: spread}}
    spec:
      affinity:
        nodeGroupAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [h100]}
  line: 42
  says: [training (volcano), serving (volcano-spread), node group h100]
  passes: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins: [{name: gang}, {name: predicates}, {name: nodegroup, arguments: {strict: false}}]
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-policy-spread}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins: [{name: gang}, {name: predicates}, {name: nodegroup, arguments: {strict: false}}]
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-spread}
    spec:
      template:
        spec:
          containers:
            - image: volcanosh/vc-scheduler:v1.15.1
              args: [--scheduler-name=volcano-spread, --scheduler-conf=/conf/volcano-scheduler.conf, --leader-elect=false]
              volumeMounts: [{name: conf, mountPath: /conf}]
          volumes: [{name: conf, configMap: {name: volcano-policy-spread}}]
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: training}
    spec:
      affinity:
        nodeGroupAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [h100]}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: serving, annotations: {volcano.sh/scheduler-policy: spread}}
    spec:
      affinity:
        nodeGroupAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [l40]}

policy-on-parent-queue:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: serving, annotations: {volcano.sh/scheduler-policy: spread}}
    spec: {}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: chat}
    spec: {parent: serving}
  line: 3
  says: [queue serving, policy spread, move the policy to chat]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: serving}
    spec: {}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: chat, annotations: {volcano.sh/scheduler-policy: spread}}
    spec: {parent: serving}

policy-unknown:
  fails: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins: [{name: gang}, {name: predicates}, {name: nodegroup, arguments: {strict: false}}]
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-policy-spread}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins: [{name: gang}, {name: predicates}, {name: nodegroup, arguments: {strict: false}}]
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-spread}
    spec:
      template:
        spec:
          containers:
            - image: volcanosh/vc-scheduler:v1.15.1
              args: [--scheduler-name=volcano-spread, --scheduler-conf=/conf/volcano-scheduler.conf, --leader-elect=false]
              volumeMounts: [{name: conf, mountPath: /conf}]
          volumes: [{name: conf, configMap: {name: volcano-policy-spread}}]
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: serving, annotations: {volcano.sh/scheduler-policy: spraed}}
    spec:
      affinity:
        nodeGroupAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [l40]}
  line: 33
  says: [no scheduler named volcano-spraed, "did you mean spread?"]
  passes: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins: [{name: gang}, {name: predicates}, {name: nodegroup, arguments: {strict: false}}]
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-policy-spread}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins: [{name: gang}, {name: predicates}, {name: nodegroup, arguments: {strict: false}}]
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-spread}
    spec:
      template:
        spec:
          containers:
            - image: volcanosh/vc-scheduler:v1.15.1
              args: [--scheduler-name=volcano-spread, --scheduler-conf=/conf/volcano-scheduler.conf, --leader-elect=false]
              volumeMounts: [{name: conf, mountPath: /conf}]
          volumes: [{name: conf, configMap: {name: volcano-policy-spread}}]
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: serving, annotations: {volcano.sh/scheduler-policy: spread}}
    spec:
      affinity:
        nodeGroupAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [l40]}

limit-above-node-group:
  fails: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins: [{name: gang}, {name: predicates}, {name: capacity}, {name: nodegroup, arguments: {strict: false}}]
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-policy-spread}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins: [{name: gang}, {name: predicates}, {name: capacity}, {name: nodegroup, arguments: {strict: false}}]
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-spread}
    spec:
      template:
        spec:
          containers:
            - image: volcanosh/vc-scheduler:v1.15.1
              args: [--scheduler-name=volcano-spread, --scheduler-conf=/conf/volcano-scheduler.conf, --leader-elect=false]
              volumeMounts: [{name: conf, mountPath: /conf}]
          volumes: [{name: conf, configMap: {name: volcano-policy-spread}}]
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-1, labels: {volcano.sh/nodegroup-name: l40}}
    status: {allocatable: {cpu: 32}}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: serving, annotations: {volcano.sh/scheduler-policy: spread}}
    spec:
      capability: {cpu: 64}
      affinity:
        nodeGroupAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [l40]}
  line: 40
  says: [queue serving, capability of 64 cpu, nodes have 32 cpu]
  passes: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins: [{name: gang}, {name: predicates}, {name: capacity}, {name: nodegroup, arguments: {strict: false}}]
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-policy-spread}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
          - plugins: [{name: gang}, {name: predicates}, {name: capacity}, {name: nodegroup, arguments: {strict: false}}]
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-spread}
    spec:
      template:
        spec:
          containers:
            - image: volcanosh/vc-scheduler:v1.15.1
              args: [--scheduler-name=volcano-spread, --scheduler-conf=/conf/volcano-scheduler.conf, --leader-elect=false]
              volumeMounts: [{name: conf, mountPath: /conf}]
          volumes: [{name: conf, configMap: {name: volcano-policy-spread}}]
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-1, labels: {volcano.sh/nodegroup-name: l40}}
    status: {allocatable: {cpu: 32}}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: serving, annotations: {volcano.sh/scheduler-policy: spread}}
    spec:
      capability: {cpu: 32}
      affinity:
        nodeGroupAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [l40]}

shares-above-node-groups:
  fails: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1, scheduler: {}}
    nodes:
      h100: {count: 2, labels: {volcano.sh/nodegroup-name: h100}, allocatable: {nvidia.com/gpu: 8}}
      general: {count: 10, allocatable: {nvidia.com/gpu: 8}}
    queues:
      vision: {deserved: {nvidia.com/gpu: 32}, nodeGroups: {required: [h100]}}
  line: 7
  says: [vision come to 32 nvidia.com/gpu, 2 nodes, "(h100) have 16"]
  passes: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1, scheduler: {}}
    nodes:
      h100: {count: 2, labels: {volcano.sh/nodegroup-name: h100}, allocatable: {nvidia.com/gpu: 8}}
      general: {count: 10, allocatable: {nvidia.com/gpu: 8}}
    queues:
      vision: {deserved: {nvidia.com/gpu: 16}, nodeGroups: {required: [h100]}}
