kai-renamed-under-kuberay:
  batchScheduler: kai-scheduler
  fails: |
    apiVersion: kai.scheduler/v1
    kind: Config
    metadata: {name: kai-config}
    spec: {global: {schedulerName: gpu-scheduler}}
  line: 4
  says: [answers to gpu-scheduler, every pod to kai-scheduler]
  passes: |
    apiVersion: kai.scheduler/v1
    kind: Config
    metadata: {name: kai-config}
    spec: {global: {schedulerName: kai-scheduler}}
