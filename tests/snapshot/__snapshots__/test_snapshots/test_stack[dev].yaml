---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: batch
value: 50
description: Training that resumes from a checkpoint.
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: interactive
value: 80
description: Someone is waiting for it.
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: volcano-scheduler-configmap
  namespace: volcano-system
data:
  volcano-scheduler.conf: |
    actions: 'allocate, backfill, gangreclaim, gangpreempt'
    tiers:
      - plugins:
          - name: priority
          - name: gang
          - name: conformance
          - name: predicates
          - name: capacity
            enableHierarchy: true
          - name: binpack
            arguments:
              binpack.resources: nvidia.com/gpu
              binpack.resources.nvidia.com/gpu: 10
              binpack.weight: 10
          - name: network-topology-aware
            arguments:
              hypernode.binpack.cpu: 1
              hypernode.binpack.memory: 2
              hypernode.binpack.resources: nvidia.com/gpu
              hypernode.binpack.resources.nvidia.com/gpu: 10
              hypernode.gradient.evict.max-hypernodes: 10000
              weight: 20
          - name: resource-strategy-fit
            arguments:
              resourceStrategyFitWeight: 50
              resources:
                cpu:
                  type: MostAllocated
                  weight: 1
                memory:
                  type: MostAllocated
                  weight: 1
                nvidia.com/gpu:
                  type: MostAllocated
                  weight: 10
    configurations:
      - name: gangpreempt
        arguments:
          maxDomains: 10000
      - name: gangreclaim
        arguments:
          maxDomains: 10000
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: volcano-scheduler
  namespace: volcano-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: volcano-scheduler
rules:
  - apiGroups: ['']
    resources: [pods]
    verbs: [get, list, watch, patch, delete]
  - apiGroups: ['']
    resources: [pods/status]
    verbs: [update]
  - apiGroups: ['']
    resources: [pods/binding]
    verbs: [create]
  - apiGroups: ['']
    resources: [events]
    verbs: [list, watch, create, update, patch]
  - apiGroups: ['']
    resources: [nodes]
    verbs: [get, list, watch, update, patch]
  - apiGroups: ['']
    resources: [persistentvolumeclaims, persistentvolumes]
    verbs: [list, watch, update]
  - apiGroups: ['']
    resources: [namespaces, services, replicationcontrollers]
    verbs: [get, list, watch]
  - apiGroups: ['']
    resources: [resourcequotas]
    verbs: [list, watch]
  - apiGroups: ['']
    resources: [configmaps]
    verbs: [get, create, update, delete]
  - apiGroups: ['']
    resources: [configmaps]
    verbs: [list, watch]
  - apiGroups: [apps]
    resources: [daemonsets, replicasets, statefulsets]
    verbs: [get, list, watch]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [list, watch]
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses, csinodes, csidrivers, csistoragecapacities]
    verbs: [list, watch]
  - apiGroups: [storage.k8s.io]
    resources: [volumeattachments]
    verbs: [list, watch]
  - apiGroups: [scheduling.k8s.io]
    resources: [priorityclasses]
    verbs: [get, list, watch]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, watch, create, update]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [get, list, watch, create, delete]
  - apiGroups: [batch.volcano.sh]
    resources: [jobs]
    verbs: [get, list, watch, update, delete]
  - apiGroups: [batch.volcano.sh]
    resources: [jobs/status]
    verbs: [update, patch]
  - apiGroups: [scheduling.volcano.sh]
    resources: [queues]
    verbs: [get, list, watch, create, update, delete]
  - apiGroups: [scheduling.volcano.sh]
    resources: [queues/status]
    verbs: [update]
  - apiGroups: [scheduling.volcano.sh]
    resources: [podgroups]
    verbs: [list, watch, update]
  - apiGroups: [nodeinfo.volcano.sh]
    resources: [numatopologies]
    verbs: [get, list, watch, delete]
  - apiGroups: [topology.volcano.sh]
    resources: [hypernodes, hypernodes/status]
    verbs: [get, list, watch]
  - apiGroups: [resource.k8s.io]
    resources: [resourceclaims]
    verbs: [get, list, watch, create, update, patch]
  - apiGroups: [resource.k8s.io]
    resources: [resourceclaims/status]
    verbs: [update]
  - apiGroups: [resource.k8s.io]
    resources: [resourceclaims/binding]
    verbs: [update, patch]
  - apiGroups: [resource.k8s.io]
    resources: [deviceclasses, resourceslices]
    verbs: [get, list, watch, create]
  - apiGroups: [resource.k8s.io]
    resources: [devicetaintrules]
    verbs: [get, list, watch]
  - apiGroups: [shard.volcano.sh]
    resources: [nodeshards]
    verbs: [get, list, watch]
  - apiGroups: [shard.volcano.sh]
    resources: [nodeshards/status]
    verbs: [update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: volcano-scheduler-role
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: volcano-scheduler
subjects:
  - kind: ServiceAccount
    name: volcano-scheduler
    namespace: volcano-system
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: volcano-scheduler
  namespace: volcano-system
  labels:
    app: volcano-scheduler
spec:
  replicas: 1
  selector:
    matchLabels:
      app: volcano-scheduler
  template:
    metadata:
      labels:
        app: volcano-scheduler
      annotations:
        gangplan/config-hash: 068117ffb50353db
    spec:
      serviceAccountName: volcano-scheduler
      priorityClassName: system-cluster-critical
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: volcano-scheduler
          image: 'docker.io/volcanosh/vc-scheduler:v1.15.1'
          args:
            - --disable-default-scheduler-config=true
            - --enable-healthz=true
            - --enable-metrics=true
            - --leader-elect=true
            - --leader-elect-resource-namespace=volcano-system
            - --logtostderr=true
            - --percentage-nodes-to-find=100
            - --scheduler-conf=/volcano.scheduler/volcano-scheduler.conf
            - --v=3
          env:
            - name: DEBUG_SOCKET_DIR
              value: /tmp/klog-socks
          securityContext:
            runAsNonRoot: true
            runAsUser: 1000
            allowPrivilegeEscalation: false
            capabilities:
              add: [DAC_OVERRIDE]
              drop: [ALL]
          volumeMounts:
            - name: scheduler-config
              mountPath: /volcano.scheduler
            - name: klog-sock
              mountPath: /tmp/klog-socks
      volumes:
        - name: scheduler-config
          configMap:
            name: volcano-scheduler-configmap
        - name: klog-sock
          emptyDir: {}
---
apiVersion: v1
kind: Service
metadata:
  name: volcano-scheduler-service
  namespace: volcano-system
  labels:
    app: volcano-scheduler
  annotations:
    prometheus.io/path: /metrics
    prometheus.io/port: '8080'
    prometheus.io/scrape: 'true'
spec:
  selector:
    app: volcano-scheduler
  ports:
    - name: metrics
      port: 8080
      protocol: TCP
      targetPort: 8080
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s1-r1
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            network.example.com/spine: s1
            network.example.com/rack: r1
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s1-r2
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            network.example.com/spine: s1
            network.example.com/rack: r2
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s1
spec:
  tier: 2
  tierName: spine
  members:
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s1-r1
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s1-r2
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: research
spec:
  parent: root
  weight: 1
  reclaimable: true
  deserved:
    nvidia.com/gpu: '56'
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: experiments
spec:
  parent: research
  weight: 1
  reclaimable: true
  deserved:
    nvidia.com/gpu: '16'
  capability:
    nvidia.com/gpu: '24'
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: pretraining
spec:
  parent: research
  weight: 1
  reclaimable: true
  deserved:
    nvidia.com/gpu: '40'
---
apiVersion: ray.io/v1
kind: RayJob
metadata:
  labels:
    ray.io/priority-class-name: interactive
    volcano.sh/queue-name: experiments
  name: sweep
  namespace: default
spec:
  entrypoint: python sweep.py --trials 16
  rayClusterSpec:
    headGroupSpec:
      template:
        metadata:
          annotations:
            volcano.sh/resource-strategy-scoring-type: LeastAllocated
            volcano.sh/resource-strategy-weight: '{"cpu": 1, "memory": 1}'
        spec:
          containers:
          - image: rayproject/ray:2.54.0
            name: ray-head
            resources:
              limits:
                cpu: 2
                memory: 8Gi
          priorityClassName: interactive
    workerGroupSpecs:
    - groupName: trials
      maxReplicas: 4
      minReplicas: 4
      replicas: 4
      template:
        metadata:
          annotations:
            volcano.sh/resource-strategy-scoring-type: LeastAllocated
            volcano.sh/resource-strategy-weight: '{"cpu": 1, "memory": 1, "nvidia.com/gpu": 10}'
        spec:
          containers:
          - image: rayproject/ray:2.54.0-gpu
            name: ray-worker
            resources:
              limits:
                cpu: 8
                memory: 64Gi
                nvidia.com/gpu: 1
          priorityClassName: interactive
  shutdownAfterJobFinishes: true
---
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  labels:
    ray.io/priority-class-name: batch
    volcano.sh/network-topology-highest-tier-allowed: '1'
    volcano.sh/network-topology-mode: hard
    volcano.sh/queue-name: pretraining
  name: trainer
  namespace: default
spec:
  headGroupSpec:
    template:
      spec:
        containers:
        - image: rayproject/ray:2.54.0
          name: ray-head
          resources:
            limits:
              cpu: 8
              memory: 32Gi
        priorityClassName: batch
  workerGroupSpecs:
  - groupName: learners
    maxReplicas: 2
    minReplicas: 2
    replicas: 2
    template:
      spec:
        containers:
        - image: rayproject/ray:2.54.0-gpu
          name: ray-worker
          resources:
            limits:
              cpu: 80
              memory: 900Gi
              nvidia.com/gpu: 8
        priorityClassName: batch
  - groupName: rollouts
    maxReplicas: 2
    minReplicas: 2
    replicas: 2
    template:
      spec:
        containers:
        - image: rayproject/ray:2.54.0-gpu
          name: ray-worker
          resources:
            limits:
              cpu: 80
              memory: 900Gi
              nvidia.com/gpu: 8
        priorityClassName: batch
