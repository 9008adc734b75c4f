kai-renamed-under-kuberay:
  batchScheduler: kai-scheduler
  fails: |
    apiVersion: kai.scheduler/v1
    kind: Config
    metadata: {name: kai-config}
    spec: {global: {schedulerName: gpu-scheduler}}
  passes: |
    apiVersion: kai.scheduler/v1
    kind: Config
    metadata: {name: kai-config}
    spec: {global: {schedulerName: kai-scheduler}}
