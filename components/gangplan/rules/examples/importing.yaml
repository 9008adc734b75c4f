kept-as-is:
  command: import
  volcano: v1.15.1
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {weight: 1, extendClusters: [{name: east}]}
  line: 1
  says: [Queue/research, kept under extraObjects, spec.extendClusters]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {weight: 1}

left-alone:
  command: import
  volcano: v1.15.1
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {weight: 1}
    ---
    apiVersion: v1
    kind: Namespace
    metadata: {name: research}
  line: 6
  says: [Namespace/research, creates no namespaces]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {weight: 1}

hook-left-out:
  command: import
  volcano: v1.15.1
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research, annotations: {helm.sh/hook: post-install}}
    spec: {weight: 1}
  line: 3
  says: [Queue/research is left out, "helm.sh/hook: post-install"]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {weight: 1}

not-carried-over:
  command: import
  volcano: v1.15.1
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research, labels: {app.kubernetes.io/managed-by: Helm}}
    spec: {weight: 1}
  line: 3
  says: [app.kubernetes.io/managed-by, left out]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {weight: 1}

assumed-setting:
  command: import
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {weight: 1}
  line: volcano.version
  says: [no supported version of Volcano, v1.15.1, "--volcano"]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {weight: 1}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-controllers, namespace: volcano-system}
    spec:
      template:
        spec:
          containers: [{name: controllers, image: "volcanosh/vc-controller-manager:v1.15.1"}]

secret-from-env:
  command: import
  volcano: v1.15.1
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {weight: 1}
    ---
    apiVersion: v1
    kind: Secret
    metadata: {name: metrics, namespace: research}
    stringData: {password: example}
  line: extraObjects.metrics
  says: [stringData.password, "{fromEnv: PASSWORD}", export PASSWORD]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {weight: 1}

secret-in-spec:
  command: import
  volcano: v1.15.1
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research, annotations: {example.com/api-token: example}}
    spec: {weight: 1}
  line: queues.research
  says: [example.com/api-token, cannot come from the environment]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata: {name: research}
    spec: {weight: 1}

sizes-evened-out:
  command: import
  volcano: v1.15.1
  fails: |
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-0}
    status: {allocatable: {memory: 1056000000Ki}}
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-1}
    status: {allocatable: {memory: 1056000012Ki}}
  line: 8
  says: [1 node, less memory]
  passes: |
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-0}
    status: {allocatable: {memory: 1056000000Ki}}
    ---
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-1}
    status: {allocatable: {memory: 1056000000Ki}}
