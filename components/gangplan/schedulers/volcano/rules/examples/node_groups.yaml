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
  passes: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1, scheduler: {}}
    nodes:
      h100: {count: 2, labels: {volcano.sh/nodegroup-name: h100}, allocatable: {nvidia.com/gpu: 8}}
      general: {count: 10, allocatable: {nvidia.com/gpu: 8}}
    queues:
      vision: {deserved: {nvidia.com/gpu: 16}, nodeGroups: {required: [h100]}}
