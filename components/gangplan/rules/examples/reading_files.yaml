invalid-yaml:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    spec: {weight: 1}
    metadata: {name: research
  line: 4
  says: ["expected ',' or '}'", starts on line 4]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    spec: {weight: 1}
    metadata: {name: research}

duplicate-key:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec:
      capability: {cpu: 64}
      capability: {nvidia.com/gpu: 8}
  line: 6
  says: [capability, already set on line 5]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec:
      capability: {cpu: 64, nvidia.com/gpu: 8}

unknown-tag:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata:
      name: research
      annotations:
        note: !important
    spec: {weight: 1}
  line: 6
  says: ["starts with !", in quotes]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata:
      name: research
      annotations:
        note: "!important"
    spec: {weight: 1}

input-too-large:
  fails: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1}
    nodes:
      a100: {count: 300000}
      h100: {count: 300000}
  line: 3
  says: ["more than 500,000 nodes"]
  passes: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1}
    nodes:
      a100: {count: 300}
      h100: {count: 300}

invalid-ignore:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata:
      name: research
      annotations:
        ignore.gangplan/queue-parent-cycle: ""
    spec: {weight: 1}
  line: 6
  says: [queue-parent-cycle is not silenced, no reason]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata:
      name: research
      annotations:
        ignore.gangplan/queue-parent-cycle: the parent moves in the same change
    spec: {weight: 1}

dump-cut-off:
  fails: |
    apiVersion: v1
    items:
    - {apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: research}, spec: {}}
  line: 3
  says: [cut off, "kind: List"]
  passes: |
    apiVersion: v1
    items:
    - {apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: research}, spec: {}}
    kind: List

file-is-template:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: $TEAM}
    spec: {}
  line: 3
  says: ["$TEAM", envsubst]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {}
