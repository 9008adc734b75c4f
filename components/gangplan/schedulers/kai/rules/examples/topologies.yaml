topology-refused:
  fails: |
    apiVersion: kai.scheduler/v1alpha1
    kind: Topology
    metadata: {name: fabric}
    spec: {levels: [{nodeLabel: kubernetes.io/hostname}, {nodeLabel: rack}]}
  line: 4
  says: [kubernetes.io/hostname above another level, coarsest first]
  passes: |
    apiVersion: kai.scheduler/v1alpha1
    kind: Topology
    metadata: {name: fabric}
    spec: {levels: [{nodeLabel: rack}, {nodeLabel: kubernetes.io/hostname}]}

topology-levels-reversed:
  fails: |
    apiVersion: kai.scheduler/v1alpha1
    kind: Topology
    metadata: {name: fabric}
    spec: {levels: [{nodeLabel: rack}, {nodeLabel: zone}]}
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-1, labels: {zone: a, rack: r1}}
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-2, labels: {zone: a, rack: r2}}
  line: 4
  says: [rack (2 values) above zone (1), coarsest first]
  passes: |
    apiVersion: kai.scheduler/v1alpha1
    kind: Topology
    metadata: {name: fabric}
    spec: {levels: [{nodeLabel: zone}, {nodeLabel: rack}]}
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-1, labels: {zone: a, rack: r1}}
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-2, labels: {zone: a, rack: r2}}
