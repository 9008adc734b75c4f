---
apiVersion: v1
kind: ConfigMap
metadata:
  name: volcano-scheduler-configmap
  namespace: volcano-system
data:
  volcano-scheduler.conf: |
    actions: 'enqueue, allocate, backfill, gangreclaim'
    tiers:
      - plugins:
          - name: priority
          - name: gang
          - name: conformance
          - name: predicates
          - name: capacity
            enableHierarchy: true
          - name: nodegroup
            enableHierarchy: true
            arguments:
              strict: false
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
          - name: deviceshare
            arguments:
              deviceshare.VGPUEnable: true
    configurations:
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
        gangplan/config-hash: e62d3be02d3d41b0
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
  name: fabric-s1-r01
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s1
            example.com/rack: r01
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s1-r02
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s1
            example.com/rack: r02
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s1-r03
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s1
            example.com/rack: r03
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s1-r04
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s1
            example.com/rack: r04
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s1-r05
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s1
            example.com/rack: r05
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s1-r06
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s1
            example.com/rack: r06
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s1-r07
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s1
            example.com/rack: r07
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s1-r08
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s1
            example.com/rack: r08
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s1-r09
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s1
            example.com/rack: r09
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s1-r10
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s1
            example.com/rack: r10
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s1-r11
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s1
            example.com/rack: r11
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s1-r12
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s1
            example.com/rack: r12
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s1-r13
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s1
            example.com/rack: r13
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s1-r14
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s1
            example.com/rack: r14
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s1-r15
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s1
            example.com/rack: r15
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s1-r16
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s1
            example.com/rack: r16
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s2-r17
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s2
            example.com/rack: r17
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s2-r18
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s2
            example.com/rack: r18
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s2-r19
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s2
            example.com/rack: r19
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s2-r20
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s2
            example.com/rack: r20
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s2-r21
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s2
            example.com/rack: r21
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s2-r22
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s2
            example.com/rack: r22
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s2-r23
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s2
            example.com/rack: r23
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s2-r24
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s2
            example.com/rack: r24
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s2-r25
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s2
            example.com/rack: r25
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s2-r26
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s2
            example.com/rack: r26
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s2-r27
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s2
            example.com/rack: r27
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s2-r28
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s2
            example.com/rack: r28
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s2-r29
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s2
            example.com/rack: r29
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s2-r30
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s2
            example.com/rack: r30
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s2-r31
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s2
            example.com/rack: r31
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s2-r32
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            example.com/spine: s2
            example.com/rack: r32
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
          name: fabric-s1-r01
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s1-r02
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s1-r03
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s1-r04
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s1-r05
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s1-r06
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s1-r07
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s1-r08
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s1-r09
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s1-r10
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s1-r11
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s1-r12
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s1-r13
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s1-r14
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s1-r15
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s1-r16
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s2
spec:
  tier: 2
  tierName: spine
  members:
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s2-r17
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s2-r18
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s2-r19
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s2-r20
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s2-r21
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s2-r22
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s2-r23
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s2-r24
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s2-r25
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s2-r26
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s2-r27
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s2-r28
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s2-r29
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s2-r30
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s2-r31
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s2-r32
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: notebooks
spec:
  parent: root
  weight: 1
  reclaimable: true
  capability:
    nvidia.com/gpu: '40'
  affinity:
    nodeGroupAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - l4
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
    nvidia.com/gpu: '1536'
  affinity:
    nodeGroupAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - h100
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: speech
spec:
  parent: research
  weight: 1
  reclaimable: true
  deserved:
    nvidia.com/gpu: '512'
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: vision
spec:
  parent: research
  weight: 1
  reclaimable: true
  deserved:
    nvidia.com/gpu: '1024'
