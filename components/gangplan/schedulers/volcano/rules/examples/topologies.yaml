hypernode-refused:
  fails: |
    apiVersion: topology.volcano.sh/v1alpha1
    kind: HyperNode
    metadata: {name: rack-1}
    spec:
      tier: 1
      members:
        - {type: Node, selector: {regexMatch: {pattern: "*-rack-1$"}}}
  line: 7
  says: [rack-1, "repetition operator: *", RE2]
  passes: |
    apiVersion: topology.volcano.sh/v1alpha1
    kind: HyperNode
    metadata: {name: rack-1}
    spec:
      tier: 1
      members:
        - {type: Node, selector: {regexMatch: {pattern: ".*-rack-1$"}}}

hypernode-member-empty:
  fails: |
    apiVersion: topology.volcano.sh/v1alpha1
    kind: HyperNode
    metadata: {name: spine-1}
    spec:
      tier: 2
      members:
        - {type: HyperNode, selector: {regexMatch: {pattern: "^rack-"}}}
  line: 7
  says: [spine-1, HyperNodes by regexMatch, exactMatch]
  passes: |
    apiVersion: topology.volcano.sh/v1alpha1
    kind: HyperNode
    metadata: {name: spine-1}
    spec:
      tier: 2
      members:
        - {type: HyperNode, selector: {exactMatch: {name: rack-1}}}

hypernode-pattern-unanchored:
  fails: |
    apiVersion: v1
    kind: Node
    metadata: {name: node-1}
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: node-10}
    ---
    apiVersion: topology.volcano.sh/v1alpha1
    kind: HyperNode
    metadata: {name: rack-1}
    spec:
      tier: 1
      members:
        - {type: Node, selector: {regexMatch: {pattern: "node-[1-4]"}}}
  line: 15
  says: [also takes node-10, "^node-[1-4]$"]
  passes: |
    apiVersion: v1
    kind: Node
    metadata: {name: node-1}
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: node-10}
    ---
    apiVersion: topology.volcano.sh/v1alpha1
    kind: HyperNode
    metadata: {name: rack-1}
    spec:
      tier: 1
      members:
        - {type: Node, selector: {regexMatch: {pattern: "^node-[1-4]$"}}}

hypernode-cycle:
  fails: |
    apiVersion: topology.volcano.sh/v1alpha1
    kind: HyperNode
    metadata: {name: spine-1}
    spec:
      tier: 2
      members:
        - {type: HyperNode, selector: {exactMatch: {name: rack-1}}}
    ---
    apiVersion: topology.volcano.sh/v1alpha1
    kind: HyperNode
    metadata: {name: rack-1}
    spec:
      tier: 1
      members:
        - {type: HyperNode, selector: {exactMatch: {name: spine-1}}}
  line: 15
  says: [rack-1 contains spine-1, circle]
  passes: |
    apiVersion: topology.volcano.sh/v1alpha1
    kind: HyperNode
    metadata: {name: spine-1}
    spec:
      tier: 2
      members:
        - {type: HyperNode, selector: {exactMatch: {name: rack-1}}}
    ---
    apiVersion: topology.volcano.sh/v1alpha1
    kind: HyperNode
    metadata: {name: rack-1}
    spec:
      tier: 1
      members:
        - {type: Node, selector: {exactMatch: {name: node-1}}}

hypernode-two-parents:
  fails: |
    apiVersion: topology.volcano.sh/v1alpha1
    kind: HyperNode
    metadata: {name: spine-1}
    spec:
      tier: 2
      members:
        - {type: HyperNode, selector: {exactMatch: {name: rack-1}}}
    ---
    apiVersion: topology.volcano.sh/v1alpha1
    kind: HyperNode
    metadata: {name: spine-2}
    spec:
      tier: 2
      members:
        - {type: HyperNode, selector: {exactMatch: {name: rack-1}}}
  line: 15
  says: [HyperNode rack-1, both spine-1 and spine-2]
  passes: |
    apiVersion: topology.volcano.sh/v1alpha1
    kind: HyperNode
    metadata: {name: spine-1}
    spec:
      tier: 2
      members:
        - {type: HyperNode, selector: {exactMatch: {name: rack-1}}}
    ---
    apiVersion: topology.volcano.sh/v1alpha1
    kind: HyperNode
    metadata: {name: spine-2}
    spec:
      tier: 2
      members:
        - {type: HyperNode, selector: {exactMatch: {name: rack-2}}}

hypernode-tiers-disordered:
  fails: |
    apiVersion: topology.volcano.sh/v1alpha1
    kind: HyperNode
    metadata: {name: rack-1}
    spec:
      tier: 1
      members:
        - {type: Node, selector: {exactMatch: {name: node-1}}}
    ---
    apiVersion: topology.volcano.sh/v1alpha1
    kind: HyperNode
    metadata: {name: spine-1}
    spec:
      tier: 1
      members:
        - {type: HyperNode, selector: {exactMatch: {name: rack-1}}}
  line: 13
  says: [spine-1 is at tier 1, rack-1 at tier 1]
  passes: |
    apiVersion: topology.volcano.sh/v1alpha1
    kind: HyperNode
    metadata: {name: rack-1}
    spec:
      tier: 1
      members:
        - {type: Node, selector: {exactMatch: {name: node-1}}}
    ---
    apiVersion: topology.volcano.sh/v1alpha1
    kind: HyperNode
    metadata: {name: spine-1}
    spec:
      tier: 2
      members:
        - {type: HyperNode, selector: {exactMatch: {name: rack-1}}}

node-in-two-hypernodes:
  fails: |
    apiVersion: topology.volcano.sh/v1alpha1
    kind: HyperNode
    metadata: {name: rack-1}
    spec:
      tier: 1
      members:
        - {type: Node, selector: {exactMatch: {name: node-1}}}
    ---
    apiVersion: topology.volcano.sh/v1alpha1
    kind: HyperNode
    metadata: {name: rack-2}
    spec:
      tier: 1
      members:
        - {type: Node, selector: {exactMatch: {name: node-1}}}
  line: 15
  says: [rack-2 shares node-1, with rack-1]
  passes: |
    apiVersion: topology.volcano.sh/v1alpha1
    kind: HyperNode
    metadata: {name: rack-1}
    spec:
      tier: 1
      members:
        - {type: Node, selector: {exactMatch: {name: node-1}}}
    ---
    apiVersion: topology.volcano.sh/v1alpha1
    kind: HyperNode
    metadata: {name: rack-2}
    spec:
      tier: 1
      members:
        - {type: Node, selector: {exactMatch: {name: node-2}}}
