policy-changes-admission:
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
          - name: nodegroup
          - name: capacity
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-policy-serving}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
        - plugins:
          - name: gang
          - name: predicates
          - name: nodegroup
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-serving}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args:
            - --scheduler-conf=/conf/volcano-scheduler.conf
            - --scheduler-name=volcano-serving
            - --leader-elect-resource-name=volcano-serving
          volumes: [{name: conf, configMap: {name: volcano-policy-serving}}]
  line: 20
  says: [volcano-serving, admission, lacks capacity]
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
          - name: nodegroup
          - name: capacity
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-policy-serving}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
        - plugins:
          - name: gang
          - name: predicates
          - name: nodegroup
          - name: capacity
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-serving}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args:
            - --scheduler-conf=/conf/volcano-scheduler.conf
            - --scheduler-name=volcano-serving
            - --leader-elect-resource-name=volcano-serving
          volumes: [{name: conf, configMap: {name: volcano-policy-serving}}]

policy-not-confined:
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
          - name: nodegroup
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-policy-serving}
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
    metadata: {name: volcano-serving}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args:
            - --scheduler-conf=/conf/volcano-scheduler.conf
            - --scheduler-name=volcano-serving
            - --leader-elect-resource-name=volcano-serving
          volumes: [{name: conf, configMap: {name: volcano-policy-serving}}]
  line: 19
  says: [volcano-serving, nodes of the other schedulers, add nodegroup]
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
          - name: nodegroup
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-policy-serving}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
        - plugins:
          - name: gang
          - name: predicates
          - name: nodegroup
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-serving}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args:
            - --scheduler-conf=/conf/volcano-scheduler.conf
            - --scheduler-name=volcano-serving
            - --leader-elect-resource-name=volcano-serving
          volumes: [{name: conf, configMap: {name: volcano-policy-serving}}]

policy-evicts-everywhere:
  fails: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: allocate, gangreclaim
        tiers:
        - plugins:
          - name: gang
            enableReclaimable: false
          - name: predicates
          - name: nodegroup
          - name: capacity
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-policy-serving}
    data:
      volcano-scheduler.conf: |
        actions: allocate
        tiers:
        - plugins:
          - name: gang
          - name: predicates
          - name: nodegroup
          - name: capacity
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-serving}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args:
            - --scheduler-conf=/conf/volcano-scheduler.conf
            - --scheduler-name=volcano-serving
            - --leader-elect-resource-name=volcano-serving
          volumes: [{name: conf, configMap: {name: volcano-policy-serving}}]
  line: 6
  says: [gangreclaim in volcano, nodes of the other schedulers, "set reclaimable: false"]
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
          - name: nodegroup
          - name: capacity
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-policy-serving}
    data:
      volcano-scheduler.conf: |
        actions: allocate
        tiers:
        - plugins:
          - name: gang
          - name: predicates
          - name: nodegroup
          - name: capacity
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-serving}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args:
            - --scheduler-conf=/conf/volcano-scheduler.conf
            - --scheduler-name=volcano-serving
            - --leader-elect-resource-name=volcano-serving
          volumes: [{name: conf, configMap: {name: volcano-policy-serving}}]

scheduler-name-taken:
  fails: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-scheduler}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-serving}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args: [--leader-elect-resource-name=volcano-serving]
  line: 18
  says: [volcano-scheduler and volcano-serving, ask for volcano, "--scheduler-name"]
  passes: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-scheduler}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-serving}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args: [--scheduler-name=volcano-serving, --leader-elect-resource-name=volcano-serving]

scheduler-lease-shared:
  fails: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-scheduler}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-serving}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args: [--scheduler-name=volcano-serving]
  line: 18
  says: [lease volcano-system/volcano, "--leader-elect-resource-name=volcano-serving"]
  passes: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-scheduler}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-serving}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args: [--scheduler-name=volcano-serving, --leader-elect-resource-name=volcano-serving]

node-selector-splits-quota:
  fails: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-scheduler}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-serving}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args:
            - --scheduler-name=volcano-serving
            - --leader-elect-resource-name=volcano-serving
            - --node-selector=pool:serving
  line: 21
  says: ["--node-selector", volcano-serving, other schedulers' queues]
  passes: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-scheduler}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-serving}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args: [--scheduler-name=volcano-serving, --leader-elect-resource-name=volcano-serving]

policy-not-mounted:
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
          - name: nodegroup
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-policy-serving}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
        - plugins:
          - name: gang
          - name: predicates
          - name: nodegroup
  line: 15
  says: [mounts volcano-policy-serving, run a further scheduler]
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
          - name: nodegroup
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-policy-serving}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
        - plugins:
          - name: gang
          - name: predicates
          - name: nodegroup
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-serving}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args:
            - --scheduler-conf=/conf/volcano-scheduler.conf
            - --scheduler-name=volcano-serving
            - --leader-elect-resource-name=volcano-serving
          volumes: [{name: conf, configMap: {name: volcano-policy-serving}}]

policies-share-accounting:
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
          - name: nodegroup
          - name: proportion
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-policy-serving}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
        - plugins:
          - name: gang
          - name: predicates
          - name: nodegroup
          - name: proportion
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-serving}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args:
            - --scheduler-conf=/conf/volcano-scheduler.conf
            - --scheduler-name=volcano-serving
            - --leader-elect-resource-name=volcano-serving
          volumes: [{name: conf, configMap: {name: volcano-policy-serving}}]
  line: 12
  says: [proportion divides the whole cluster, use capacity]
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
          - name: nodegroup
          - name: capacity
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-policy-serving}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
        - plugins:
          - name: gang
          - name: predicates
          - name: nodegroup
          - name: capacity
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-serving}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args:
            - --scheduler-conf=/conf/volcano-scheduler.conf
            - --scheduler-name=volcano-serving
            - --leader-elect-resource-name=volcano-serving
          volumes: [{name: conf, configMap: {name: volcano-policy-serving}}]

policy-confinement-weak:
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
          - name: gang
          - name: predicates
          - name: nodegroup
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-policy-serving}
    data:
      volcano-scheduler.conf: |
        actions: enqueue, allocate, backfill
        tiers:
        - plugins:
          - name: gang
          - name: predicates
          - name: nodegroup
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-serving}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.12.4
            args:
            - --scheduler-conf=/conf/volcano-scheduler.conf
            - --scheduler-name=volcano-serving
            - --leader-elect-resource-name=volcano-serving
          volumes: [{name: conf, configMap: {name: volcano-policy-serving}}]
  line: 23
  says: [v1.12.4, names no queue, v1.13.0 or later]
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
          - name: nodegroup

policy-reclaims-alone:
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
          - name: predicates
          - name: nodegroup
          - name: capacity
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-policy-serving}
    data:
      volcano-scheduler.conf: |
        actions: allocate, reclaim
        tiers:
        - plugins:
          - name: gang
            enableReclaimable: false
          - name: predicates
          - name: nodegroup
          - name: capacity
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-serving}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args:
            - --scheduler-conf=/conf/volcano-scheduler.conf
            - --scheduler-name=volcano-serving
            - --leader-elect-resource-name=volcano-serving
          volumes: [{name: conf, configMap: {name: volcano-policy-serving}}]
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata:
      name: serving
      annotations: {volcano.sh/scheduler-policy: serving}
    spec:
      affinity:
        nodeGroupAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [serve]}
  line: 19
  says: [volcano-serving, only queue is serving, remove reclaim]
  passes: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-scheduler-configmap}
    data:
      volcano-scheduler.conf: |
        actions: allocate
        tiers:
        - plugins:
          - name: gang
          - name: predicates
          - name: nodegroup
          - name: capacity
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: volcano-policy-serving}
    data:
      volcano-scheduler.conf: |
        actions: allocate
        tiers:
        - plugins:
          - name: gang
            enableReclaimable: false
          - name: predicates
          - name: nodegroup
          - name: capacity
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-serving}
    spec:
      template:
        spec:
          containers:
          - image: volcanosh/vc-scheduler:v1.15.1
            args:
            - --scheduler-conf=/conf/volcano-scheduler.conf
            - --scheduler-name=volcano-serving
            - --leader-elect-resource-name=volcano-serving
          volumes: [{name: conf, configMap: {name: volcano-policy-serving}}]
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata:
      name: serving
      annotations: {volcano.sh/scheduler-policy: serving}
    spec:
      affinity:
        nodeGroupAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [serve]}
