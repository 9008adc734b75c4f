topology-label-unknown:
  fails: |
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-1, labels: {example.com/rack: r1}}
    ---
    apiVersion: kai.scheduler/v1alpha1
    kind: Topology
    metadata: {name: fabric}
    spec: {levels: [{nodeLabel: example.com/rak}]}
  line: 8
  says: [example.com/rak, topology fabric, "did you mean example.com/rack?"]
  passes: |
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-1, labels: {example.com/rack: r1}}
    ---
    apiVersion: kai.scheduler/v1alpha1
    kind: Topology
    metadata: {name: fabric}
    spec: {levels: [{nodeLabel: example.com/rack}]}

node-outside-topology:
  fails: |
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
    metadata: {name: gpu-2, labels: {zone: a}}
  line: 4
  says: [leaves out gpu-2, lack of rack]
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
