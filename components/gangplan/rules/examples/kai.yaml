pod-group-key-unread:
  fails: |
    apiVersion: scheduling.run.ai/v2alpha2
    kind: PodGroup
    metadata: {name: mine}
    spec: {queue: default-queue, minMember: 1}
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: worker
      labels: {scheduling.x-k8s.io/pod-group: mine}
    spec: {schedulerName: kai-scheduler, containers: [{name: main, image: busybox}]}
  line: 10
  says: [scheduling.x-k8s.io/pod-group, "pod-group-name: mine", pod's annotations]
  passes: |
    apiVersion: scheduling.run.ai/v2alpha2
    kind: PodGroup
    metadata: {name: mine}
    spec: {queue: default-queue, minMember: 1}
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: worker
      annotations: {pod-group-name: mine}
    spec: {schedulerName: kai-scheduler, containers: [{name: main, image: busybox}]}
