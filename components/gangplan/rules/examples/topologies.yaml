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
