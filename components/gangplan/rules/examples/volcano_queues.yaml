queue-parent-cycle:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {parent: research}
  line: 4
  says: [research → research]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {parent: root}
