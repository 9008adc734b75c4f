kind-not-served:
  fails: |
    apiVersion: kai.scheduler/v1
    kind: Topology
    metadata: {name: fabric}
    spec: {levels: [{nodeLabel: rack}]}
  line: 1
  says: [not as kai.scheduler/v1, "apiVersion: kai.scheduler/v1alpha1"]
  passes: |
    apiVersion: kai.scheduler/v1alpha1
    kind: Topology
    metadata: {name: fabric}
    spec: {levels: [{nodeLabel: rack}]}

object-name-invalid:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: ML_Team}
    spec: {}
  line: 3
  says: [ML_Team, ml-team]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: ml-team}
    spec: {}

object-defined-twice:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {weight: 1}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {weight: 2}
  line: 8
  says: [Queue/research, "example.yaml:3", different content]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {weight: 1}
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: serving}
    spec: {weight: 2}

field-unknown:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {capabilty: {cpu: 8}}
  line: 4
  says: [spec.capabilty, "did you mean capability?"]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {capability: {cpu: 8}}

field-not-in-version:
  kai: v0.16.8
  fails: |
    apiVersion: kai.scheduler/v1alpha1
    kind: Topology
    metadata: {name: fabric}
    spec: {levels: [{nodeLabel: example.com/rack, alias: rack}]}
  line: 4
  says: ["spec.levels[0].alias", v0.16.8, v0.17.0 or later]
  passes: |
    apiVersion: kai.scheduler/v1alpha1
    kind: Topology
    metadata: {name: fabric}
    spec: {levels: [{nodeLabel: example.com/rack}]}

field-invalid:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {reclaimable: "false"}
  line: 4
  says: [spec.reclaimable, 'the text "false"', no quotes]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {reclaimable: false}

field-needs-quotes:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research, labels: {cost-centre: 4711}}
    spec: {}
  line: 3
  says: [metadata.labels.cost-centre, reads as a number, '"4711"']
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research, labels: {cost-centre: "4711"}}
    spec: {}

quantity-invalid:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {capability: {memory: 512GB}}
  line: 4
  says: [spec.capability.memory, 512GB, 512Gi]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {capability: {memory: 512Gi}}

label-invalid:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research, labels: {team: computer vision}}
    spec: {}
  line: 3
  says: [computer vision, value of label team]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research, labels: {team: computer-vision}}
    spec: {}

priority-class-refused:
  fails: |
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata: {name: urgent}
    value: 2000000000
  line: 4
  says: ["2000000000", kept for system pods, 1000000000 or less]
  passes: |
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata: {name: urgent}
    value: 1000000
