# A made-up dump of a cluster that runs cluster.yaml, cut down to the fields that matter. Try `gangplan why` on it.
#
#   rack r1   r1-n1: evaluate (8 GPUs)   r1-n2: free                r1-n3: notebook (1 GPU)
#   rack r2   r2-n1: finetune (8 GPUs)   r2-n2: finetune (8 GPUs)   r2-n3: sweep (4 GPUs)
#
# pretrain waits for two whole nodes in one rack.
---
apiVersion: v1
kind: Node
metadata: {name: r1-n1, labels: {rack: r1}}
status:
  allocatable: {cpu: 96, memory: 1Ti, nvidia.com/gpu: 8, pods: 110}
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T14:00:00Z"}]
---
apiVersion: v1
kind: Node
metadata: {name: r1-n2, labels: {rack: r1}}
status:
  allocatable: {cpu: 96, memory: 1Ti, nvidia.com/gpu: 8, pods: 110}
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T14:00:00Z"}]
---
apiVersion: v1
kind: Node
metadata: {name: r1-n3, labels: {rack: r1}}
status:
  allocatable: {cpu: 96, memory: 1Ti, nvidia.com/gpu: 8, pods: 110}
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T14:00:00Z"}]
---
apiVersion: v1
kind: Node
metadata: {name: r2-n1, labels: {rack: r2}}
status:
  allocatable: {cpu: 96, memory: 1Ti, nvidia.com/gpu: 8, pods: 110}
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T14:00:00Z"}]
---
apiVersion: v1
kind: Node
metadata: {name: r2-n2, labels: {rack: r2}}
status:
  allocatable: {cpu: 96, memory: 1Ti, nvidia.com/gpu: 8, pods: 110}
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T14:00:00Z"}]
---
apiVersion: v1
kind: Node
metadata: {name: r2-n3, labels: {rack: r2}}
status:
  allocatable: {cpu: 96, memory: 1Ti, nvidia.com/gpu: 8, pods: 110}
  conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2026-03-02T14:00:00Z"}]
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata: {name: fabric-r1}
spec:
  tier: 1
  tierName: rack
  members: [{type: Node, selector: {labelMatch: {matchLabels: {rack: r1}}}}]
---
apiVersion: topology.volcano.sh/v1alpha1
kind: HyperNode
metadata: {name: fabric-r2}
spec:
  tier: 1
  tierName: rack
  members: [{type: Node, selector: {labelMatch: {matchLabels: {rack: r2}}}}]
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: root}
spec: {weight: 1}
status: {state: Open}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: default}
spec: {parent: root, weight: 1}
status: {state: Open}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: training}
spec: {parent: root, weight: 1, deserved: {nvidia.com/gpu: 32}, capability: {nvidia.com/gpu: 48}}
status: {state: Open}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: Queue
metadata: {name: research}
spec: {parent: root, weight: 1, deserved: {nvidia.com/gpu: 16}, capability: {nvidia.com/gpu: 32}}
status: {state: Open}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: volcano-scheduler-configmap, namespace: volcano-system}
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
    configurations:
      - name: gangreclaim
        arguments:
          maxDomains: 10000
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata:
  name: notebook
  namespace: vision
  creationTimestamp: "2026-02-27T09:12:00Z"
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: notebook, controller: true}]
spec:
  queue: research
  minMember: 1
  minResources: {cpu: 8, memory: 64Gi, nvidia.com/gpu: 1}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata:
  name: notebook-0
  namespace: vision
  creationTimestamp: "2026-02-27T09:12:00Z"
  annotations: {scheduling.k8s.io/group-name: notebook}
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: notebook, controller: true}]
spec:
  schedulerName: volcano
  nodeName: r1-n3
  containers: [{name: main, resources: {limits: {cpu: 8, memory: 64Gi, nvidia.com/gpu: 1}}}]
status: {phase: Running}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata:
  name: finetune
  namespace: language
  creationTimestamp: "2026-03-01T18:40:00Z"
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: finetune, controller: true}]
spec:
  queue: training
  minMember: 2
  minResources: {cpu: 128, memory: 1024Gi, nvidia.com/gpu: 16}
  networkTopology: {mode: hard, highestTierAllowed: 1}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata:
  name: finetune-0
  namespace: language
  creationTimestamp: "2026-03-01T18:40:00Z"
  annotations: {scheduling.k8s.io/group-name: finetune}
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: finetune, controller: true}]
spec:
  schedulerName: volcano
  nodeName: r2-n1
  containers: [{name: main, resources: {limits: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8}}}]
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata:
  name: finetune-1
  namespace: language
  creationTimestamp: "2026-03-01T18:40:00Z"
  annotations: {scheduling.k8s.io/group-name: finetune}
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: finetune, controller: true}]
spec:
  schedulerName: volcano
  nodeName: r2-n2
  containers: [{name: main, resources: {limits: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8}}}]
status: {phase: Running}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata:
  name: evaluate
  namespace: speech
  creationTimestamp: "2026-03-02T08:05:00Z"
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: evaluate, controller: true}]
spec:
  queue: research
  minMember: 1
  minResources: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata:
  name: evaluate-0
  namespace: speech
  creationTimestamp: "2026-03-02T08:05:00Z"
  annotations: {scheduling.k8s.io/group-name: evaluate}
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: evaluate, controller: true}]
spec:
  schedulerName: volcano
  nodeName: r1-n1
  containers: [{name: main, resources: {limits: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8}}}]
status: {phase: Running}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata:
  name: sweep
  namespace: speech
  creationTimestamp: "2026-03-02T10:20:00Z"
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: sweep, controller: true}]
spec:
  queue: research
  minMember: 1
  minResources: {cpu: 16, memory: 128Gi, nvidia.com/gpu: 2}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata:
  name: sweep-0
  namespace: speech
  creationTimestamp: "2026-03-02T10:20:00Z"
  annotations: {scheduling.k8s.io/group-name: sweep}
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: sweep, controller: true}]
spec:
  schedulerName: volcano
  nodeName: r2-n3
  containers: [{name: main, resources: {limits: {cpu: 16, memory: 128Gi, nvidia.com/gpu: 2}}}]
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata:
  name: sweep-1
  namespace: speech
  creationTimestamp: "2026-03-02T10:20:00Z"
  annotations: {scheduling.k8s.io/group-name: sweep}
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: sweep, controller: true}]
spec:
  schedulerName: volcano
  nodeName: r2-n3
  containers: [{name: main, resources: {limits: {cpu: 16, memory: 128Gi, nvidia.com/gpu: 2}}}]
status: {phase: Running}
---
apiVersion: scheduling.volcano.sh/v1beta1
kind: PodGroup
metadata:
  name: pretrain
  namespace: language
  creationTimestamp: "2026-03-02T11:30:00Z"
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: pretrain, controller: true}]
spec:
  queue: training
  minMember: 2
  minResources: {cpu: 128, memory: 1024Gi, nvidia.com/gpu: 16}
  networkTopology: {mode: hard, highestTierAllowed: 1}
status: {phase: Inqueue}
---
apiVersion: v1
kind: Pod
metadata:
  name: pretrain-0
  namespace: language
  creationTimestamp: "2026-03-02T11:30:00Z"
  annotations: {scheduling.k8s.io/group-name: pretrain}
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: pretrain, controller: true}]
spec:
  schedulerName: volcano
  containers: [{name: main, resources: {limits: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8}}}]
status: {phase: Pending}
---
apiVersion: v1
kind: Pod
metadata:
  name: pretrain-1
  namespace: language
  creationTimestamp: "2026-03-02T11:30:00Z"
  annotations: {scheduling.k8s.io/group-name: pretrain}
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: pretrain, controller: true}]
spec:
  schedulerName: volcano
  containers: [{name: main, resources: {limits: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8}}}]
status: {phase: Pending}
