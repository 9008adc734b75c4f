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
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: online
value: 1000
description: Serves customers.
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
              weight: 20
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
  replicas: 2
  selector:
    matchLabels:
      app: volcano-scheduler
  template:
    metadata:
      labels:
        app: volcano-scheduler
      annotations:
        gangplan/config-hash: 185c3db398842c37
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
          resources:
            limits:
              memory: 8Gi
            requests:
              cpu: 2
              memory: 4Gi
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
apiVersion: v1
kind: ConfigMap
metadata:
  name: volcano-policy-serving
  namespace: volcano-system
data:
  volcano-scheduler.conf: |
    actions: 'allocate, backfill, gangpreempt'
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
          - name: nodeorder
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: volcano-serving
  namespace: volcano-system
  labels:
    app: volcano-serving
spec:
  replicas: 2
  selector:
    matchLabels:
      app: volcano-serving
  template:
    metadata:
      labels:
        app: volcano-serving
      annotations:
        gangplan/config-hash: 9a9b1ec1e1a74184
    spec:
      serviceAccountName: volcano-scheduler
      priorityClassName: system-cluster-critical
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: volcano-serving
          image: 'docker.io/volcanosh/vc-scheduler:v1.15.1'
          args:
            - --disable-default-scheduler-config=true
            - --enable-healthz=true
            - --enable-metrics=true
            - --leader-elect=true
            - --leader-elect-resource-name=volcano-serving
            - --leader-elect-resource-namespace=volcano-system
            - --logtostderr=true
            - --scheduler-conf=/volcano.scheduler/volcano-scheduler.conf
            - --scheduler-name=volcano-serving
            - --v=3
          env:
            - name: DEBUG_SOCKET_DIR
              value: /tmp/klog-socks
          resources:
            limits:
              memory: 8Gi
            requests:
              cpu: 2
              memory: 4Gi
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
            name: volcano-policy-serving
        - name: klog-sock
          emptyDir: {}
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicy
metadata:
  name: volcano-route-serving
spec:
  failurePolicy: Fail
  reinvocationPolicy: IfNeeded
  matchConstraints:
    resourceRules:
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [CREATE]
        resources: [pods]
  matchConditions:
    - name: asks-for-volcano
      expression: object.spec.?schedulerName.orValue("") == "volcano"
    - name: in-a-queue-of-this-policy
      expression: 'object.metadata.?labels["volcano.sh/queue-name"].or(object.metadata.?annotations["scheduling.volcano.sh/queue-name"]).orValue("") in ["inference"]'
  mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: '[JSONPatch{op: "replace", path: "/spec/schedulerName", value: "volcano-serving"}]'
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingAdmissionPolicyBinding
metadata:
  name: volcano-route-serving
spec:
  policyName: volcano-route-serving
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
  name: fabric-s2-r3
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            network.example.com/spine: s2
            network.example.com/rack: r3
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata:
  name: fabric-s2-r4
spec:
  tier: 1
  tierName: rack
  members:
    - type: Node
      selector:
        labelMatch:
          matchLabels:
            network.example.com/spine: s2
            network.example.com/rack: r4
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
          name: fabric-s2-r3
    - type: HyperNode
      selector:
        exactMatch:
          name: fabric-s2-r4
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: inference
  annotations:
    volcano.sh/scheduler-policy: serving
spec:
  parent: root
  weight: 1
  reclaimable: false
  deserved:
    nvidia.com/gpu: '24'
  capability:
    nvidia.com/gpu: '24'
  affinity:
    nodeGroupAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - l40s
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: research
spec:
  parent: root
  weight: 1
  reclaimable: true
  guarantee:
    resource:
      nvidia.com/gpu: '128'
  deserved:
    nvidia.com/gpu: '256'
  affinity:
    nodeGroupAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - h100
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
    nvidia.com/gpu: '64'
  capability:
    nvidia.com/gpu: '96'
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata:
  name: pretraining
spec:
  parent: research
  weight: 1
  reclaimable: true
  guarantee:
    resource:
      nvidia.com/gpu: '128'
  deserved:
    nvidia.com/gpu: '192'
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata:
  name: ray-chat-pg
  namespace: default
spec:
  queue: inference
  priorityClassName: online
  minMember: 5
  minResources:
    cpu: '36'
    memory: 272Gi
    nvidia.com/gpu: '4'
---
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  labels:
    ray.io/priority-class-name: online
    volcano.sh/queue-name: inference
  name: chat
  namespace: default
spec:
  enableInTreeAutoscaling: true
  headGroupSpec:
    template:
      metadata:
        annotations:
          scheduling.k8s.io/group-name: ray-chat-pg
          volcano.sh/task-spec: headgroup
        labels:
          volcano.sh/queue-name: inference
      spec:
        containers:
        - image: rayproject/ray:2.54.0
          name: ray-head
          resources:
            limits:
              cpu: 4
              memory: 16Gi
        priorityClassName: online
        schedulerName: volcano-serving
  workerGroupSpecs:
  - groupName: replicas
    maxReplicas: 20
    minReplicas: 4
    replicas: 4
    template:
      metadata:
        annotations:
          scheduling.k8s.io/group-name: ray-chat-pg
          volcano.sh/task-spec: replicas
        labels:
          volcano.sh/queue-name: inference
      spec:
        containers:
        - image: rayproject/ray:2.54.0-gpu
          name: ray-worker
          resources:
            limits:
              cpu: 8
              memory: 64Gi
              nvidia.com/gpu: 1
        priorityClassName: online
        schedulerName: volcano-serving
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata:
  name: ray-trainer-pg
  namespace: default
spec:
  queue: pretraining
  priorityClassName: batch
  minMember: 5
  minResources:
    cpu: '328'
    memory: 3632Gi
    nvidia.com/gpu: '32'
  networkTopology:
    mode: hard
    highestTierAllowed: 2
  subGroupPolicy:
    - name: learners
      labelSelector:
        matchLabels:
          ray.io/group: learners
      matchLabelKeys: [ray.io/group]
      subGroupSize: 2
      minSubGroups: 1
      networkTopology:
        mode: hard
        highestTierAllowed: 1
    - name: rollouts
      labelSelector:
        matchLabels:
          ray.io/group: rollouts
      matchLabelKeys: [ray.io/group]
      subGroupSize: 2
      minSubGroups: 1
      networkTopology:
        mode: hard
        highestTierAllowed: 1
---
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  labels:
    ray.io/priority-class-name: batch
    volcano.sh/queue-name: pretraining
  name: trainer
  namespace: default
spec:
  headGroupSpec:
    template:
      metadata:
        annotations:
          gangplan/placement: gang hard tier 2
          scheduling.k8s.io/group-name: ray-trainer-pg
          volcano.sh/task-spec: headgroup
        labels:
          volcano.sh/queue-name: pretraining
      spec:
        containers:
        - image: rayproject/ray:2.54.0
          name: ray-head
          resources:
            limits:
              cpu: 8
              memory: 32Gi
        priorityClassName: batch
        schedulerName: volcano
  workerGroupSpecs:
  - groupName: learners
    maxReplicas: 2
    minReplicas: 2
    replicas: 2
    template:
      metadata:
        annotations:
          gangplan/placement: gang hard tier 2, group hard tier 1
          scheduling.k8s.io/group-name: ray-trainer-pg
          volcano.sh/task-spec: learners
        labels:
          volcano.sh/queue-name: pretraining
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
        schedulerName: volcano
  - groupName: rollouts
    maxReplicas: 2
    minReplicas: 2
    replicas: 2
    template:
      metadata:
        annotations:
          gangplan/placement: gang hard tier 2, group hard tier 1
          scheduling.k8s.io/group-name: ray-trainer-pg
          volcano.sh/task-spec: rollouts
        labels:
          volcano.sh/queue-name: pretraining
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
        schedulerName: volcano
