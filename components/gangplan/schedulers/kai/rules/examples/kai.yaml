kai-resources-missing:
  fails: |
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: research}
    spec: {priority: 100}
  line: 4
  says: [research has no resources, "cpu, gpu and memory"]
  passes: |
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: research}
    spec:
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: -1, limit: -1}
        memory: {quota: -1, limit: -1}

kai-limit-omitted:
  fails: |
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: research}
    spec:
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: -1, limit: -1}
  line: 5
  says: [no limit for memory, a limit of 0, "limit: -1"]
  passes: |
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: research}
    spec:
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: -1, limit: -1}
        memory: {quota: -1, limit: -1}

kai-amount-negative:
  fails: |
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: research}
    spec:
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: -1, limit: -2}
        memory: {quota: -1, limit: -1}
  line: 7
  says: [gpu limit -2, "-1 for unlimited"]
  passes: |
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: research}
    spec:
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: -1, limit: -1}
        memory: {quota: -1, limit: -1}

kai-unit-mistaken:
  fails: |
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: research}
    spec:
      resources:
        cpu: {quota: -1, limit: 64}
        gpu: {quota: -1, limit: -1}
        memory: {quota: -1, limit: -1}
  line: 6
  says: [64 millicores, under limit]
  passes: |
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: research}
    spec:
      resources:
        cpu: {quota: -1, limit: 64000}
        gpu: {quota: -1, limit: -1}
        memory: {quota: -1, limit: -1}

kai-weight-omitted:
  fails: |
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: research}
    spec:
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: 8, limit: 16}
        memory: {quota: -1, limit: -1}
  line: 7
  says: [no overQuotaWeight for gpu, "overQuotaWeight: 1"]
  passes: |
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: research}
    spec:
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: 8, limit: 16, overQuotaWeight: 1}
        memory: {quota: -1, limit: -1}

kai-quota-above-limit:
  fails: |
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: research}
    spec:
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: 16, limit: 8}
        memory: {quota: -1, limit: -1}
  line: 7
  says: [16 gpu under quota, limit of 8 gpu]
  passes: |
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: research}
    spec:
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: 16, limit: 16}
        memory: {quota: -1, limit: -1}

kai-parent-missing:
  fails: |
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: research}
    spec:
      parentQueue: default-parent-queu
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: -1, limit: -1}
        memory: {quota: -1, limit: -1}
  line: 5
  says: [parent default-parent-queu, "did you mean default-parent-queue?"]
  passes: |
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: research}
    spec:
      parentQueue: default-parent-queue
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: -1, limit: -1}
        memory: {quota: -1, limit: -1}

kai-quotas-oversubscribed:
  fails: |
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: ml}
    spec:
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: 8, limit: 8}
        memory: {quota: -1, limit: -1}
    ---
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: research}
    spec:
      parentQueue: ml
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: 16, limit: 16}
        memory: {quota: -1, limit: -1}
  line: 17
  says: [research come to 16 gpu, parent ml has 8 gpu]
  passes: |
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: ml}
    spec:
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: 8, limit: 8}
        memory: {quota: -1, limit: -1}
    ---
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: research}
    spec:
      parentQueue: ml
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: 8, limit: 8}
        memory: {quota: -1, limit: -1}

kai-parent-in-other-pool:
  fails: |
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: ml}
    spec:
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: -1, limit: -1}
        memory: {quota: -1, limit: -1}
    ---
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: research, labels: {kai.scheduler/node-pool: h100}}
    spec:
      parentQueue: ml
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: -1, limit: -1}
        memory: {quota: -1, limit: -1}
  line: 12
  says: [node pool h100, ml in no node pool, kai.scheduler/node-pool]
  passes: |
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: ml, labels: {kai.scheduler/node-pool: h100}}
    spec:
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: -1, limit: -1}
        memory: {quota: -1, limit: -1}
    ---
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: research, labels: {kai.scheduler/node-pool: h100}}
    spec:
      parentQueue: ml
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: -1, limit: -1}
        memory: {quota: -1, limit: -1}

kai-pool-unserved:
  fails: |
    apiVersion: kai.scheduler/v1
    kind: SchedulingShard
    metadata: {name: training}
    spec: {partitionLabelValue: training}
    ---
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: research, labels: {kai.scheduler/node-pool: trainig}}
    spec:
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: -1, limit: -1}
        memory: {quota: -1, limit: -1}
  line: 8
  says: [node pool trainig, no shard serves, "did you mean training?"]
  passes: |
    apiVersion: kai.scheduler/v1
    kind: SchedulingShard
    metadata: {name: training}
    spec: {partitionLabelValue: training}
    ---
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: research, labels: {kai.scheduler/node-pool: training}}
    spec:
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: -1, limit: -1}
        memory: {quota: -1, limit: -1}

kai-pool-served-twice:
  fails: |
    apiVersion: kai.scheduler/v1
    kind: SchedulingShard
    metadata: {name: training}
    spec: {partitionLabelValue: h100}
    ---
    apiVersion: kai.scheduler/v1
    kind: SchedulingShard
    metadata: {name: serving}
    spec: {partitionLabelValue: h100}
  line: 4
  says: [serving and training, node pool h100, partitionLabelValue]
  passes: |
    apiVersion: kai.scheduler/v1
    kind: SchedulingShard
    metadata: {name: training}
    spec: {partitionLabelValue: h100}
    ---
    apiVersion: kai.scheduler/v1
    kind: SchedulingShard
    metadata: {name: serving}
    spec: {partitionLabelValue: l40}

shard-name-unknown:
  fails: |
    apiVersion: kai.scheduler/v1
    kind: SchedulingShard
    metadata: {name: default}
    spec: {actions: {preemption: {enabled: true}}}
  line: 4
  says: [preemption under actions, "did you mean preempt?"]
  passes: |
    apiVersion: kai.scheduler/v1
    kind: SchedulingShard
    metadata: {name: default}
    spec: {actions: {preempt: {enabled: true}}}

shard-depth-for-idle-action:
  fails: |
    apiVersion: kai.scheduler/v1
    kind: SchedulingShard
    metadata: {name: default}
    spec: {actions: {preempt: {enabled: false}}, queueDepthPerAction: {preempt: 10}}
  line: 4
  says: [queue depth for preempt, "actions.preempt.enabled: true"]
  passes: |
    apiVersion: kai.scheduler/v1
    kind: SchedulingShard
    metadata: {name: default}
    spec: {actions: {preempt: {enabled: true}}, queueDepthPerAction: {preempt: 10}}

shard-strategy-unknown:
  fails: |
    apiVersion: kai.scheduler/v1
    kind: SchedulingShard
    metadata: {name: default}
    spec: {placementStrategy: {gpu: bin-pack}}
  line: 4
  says: [gpu strategy bin-pack, "did you mean binpack?"]
  passes: |
    apiVersion: kai.scheduler/v1
    kind: SchedulingShard
    metadata: {name: default}
    spec: {placementStrategy: {gpu: binpack}}

shard-consolidation-off:
  fails: |
    apiVersion: kai.scheduler/v1
    kind: SchedulingShard
    metadata: {name: default}
    spec: {placementStrategy: {gpu: spread}}
  line: 4
  says: [default spreads, actions.consolidation.enabled]
  passes: |
    apiVersion: kai.scheduler/v1
    kind: SchedulingShard
    metadata: {name: default}
    spec: {placementStrategy: {gpu: spread}, actions: {consolidation: {enabled: false}}}

shard-setting-replaced:
  fails: |
    apiVersion: kai.scheduler/v1
    kind: SchedulingShard
    metadata: {name: default}
    spec: {placementStrategy: {cpu: binpack}, plugins: {nodeplacement: {arguments: {gpu: spread}}}}
  line: 4
  says: [nodeplacement, discard placementStrategy.cpu, 'cpu: "binpack"']
  passes: |
    apiVersion: kai.scheduler/v1
    kind: SchedulingShard
    metadata: {name: default}
    spec: {placementStrategy: {cpu: binpack}, plugins: {nodeplacement: {arguments: {gpu: spread, cpu: binpack}}}}

shard-plugin-off:
  fails: |
    apiVersion: kai.scheduler/v1
    kind: SchedulingShard
    metadata: {name: default}
    spec: {plugins: {topology: {enabled: false}}}
  line: 4
  says: [topology plugin, ignores topology constraints]
  passes: |
    apiVersion: kai.scheduler/v1
    kind: SchedulingShard
    metadata: {name: default}
    spec: {plugins: {topology: {enabled: true}}}

kai-config-ignored:
  fails: |
    apiVersion: kai.scheduler/v1
    kind: Config
    metadata: {name: production}
    spec: {}
  line: 3
  says: [Config production, name it kai-config]
  passes: |
    apiVersion: kai.scheduler/v1
    kind: Config
    metadata: {name: kai-config}
    spec: {}

kai-queue-dropped:
  fails: |
    apiVersion: kai.scheduler/v1
    kind: SchedulingShard
    metadata: {name: default}
    spec:
      args: {full-hierarchy-fairness: "false"}
    ---
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: research}
    spec:
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: 0, limit: -1, overQuotaWeight: 1}
        memory: {quota: -1, limit: -1}
  line: 9
  says: [research has no parent, full-hierarchy-fairness, parentQueue]
  passes: |
    apiVersion: kai.scheduler/v1
    kind: SchedulingShard
    metadata: {name: default}
    spec:
      args: {full-hierarchy-fairness: "false"}
    ---
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: research}
    spec:
      parentQueue: default-parent-queue
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: 0, limit: -1, overQuotaWeight: 1}
        memory: {quota: -1, limit: -1}

kai-parent-limit-ignored:
  fails: |
    apiVersion: kai.scheduler/v1
    kind: SchedulingShard
    metadata: {name: default}
    spec:
      args: {full-hierarchy-fairness: "false"}
    ---
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: org}
    spec:
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: 0, limit: 8, overQuotaWeight: 1}
        memory: {quota: -1, limit: -1}
    ---
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: research}
    spec:
      parentQueue: org
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: 0, limit: -1, overQuotaWeight: 1}
        memory: {quota: -1, limit: -1}
  line: 13
  says: [org has a limit of 8 gpu, does not bind its children, full-hierarchy-fairness]
  passes: |
    apiVersion: kai.scheduler/v1
    kind: SchedulingShard
    metadata: {name: default}
    spec:
      args: {full-hierarchy-fairness: "false"}
    ---
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: org}
    spec:
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: 0, limit: -1, overQuotaWeight: 1}
        memory: {quota: -1, limit: -1}
    ---
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: research}
    spec:
      parentQueue: org
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: 0, limit: 8, overQuotaWeight: 1}
        memory: {quota: -1, limit: -1}

kai-weights-without-quota:
  fails: |
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: research}
    spec:
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: -1, limit: -1, overQuotaWeight: 3}
        memory: {quota: -1, limit: -1}
    ---
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: serving}
    spec:
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: -1, limit: -1, overQuotaWeight: 1}
        memory: {quota: -1, limit: -1}
  line: 7
  says: [weights of research and serving, unlimited (-1), gpu quota of 0]
  passes: |
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: research}
    spec:
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: 0, limit: -1, overQuotaWeight: 3}
        memory: {quota: -1, limit: -1}
    ---
    apiVersion: scheduling.run.ai/v2
    kind: Queue
    metadata: {name: serving}
    spec:
      resources:
        cpu: {quota: -1, limit: -1}
        gpu: {quota: 0, limit: -1, overQuotaWeight: 1}
        memory: {quota: -1, limit: -1}

shard-value-refused:
  fails: |
    apiVersion: kai.scheduler/v1
    kind: SchedulingShard
    metadata: {name: default}
    spec:
      usageDBConfig: {clientType: promethues}
  line: 5
  says: [usageDBConfig.clientType is promethues, "did you mean prometheus?"]
  passes: |
    apiVersion: kai.scheduler/v1
    kind: SchedulingShard
    metadata: {name: default}
    spec:
      usageDBConfig: {clientType: prometheus}

shard-value-ignored:
  fails: |
    apiVersion: kai.scheduler/v1
    kind: SchedulingShard
    metadata: {name: default}
    spec:
      kValue: -5
  line: 5
  says: [kValue is -5, raises to 0]
  passes: |
    apiVersion: kai.scheduler/v1
    kind: SchedulingShard
    metadata: {name: default}
    spec:
      kValue: 5

pod-group-overwritten:
  fails: |
    apiVersion: scheduling.run.ai/v2alpha2
    kind: PodGroup
    metadata: {name: mine}
    spec: {queue: default-queue, minMember: 1}
    ---
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: train
    spec:
      template:
        metadata: {annotations: {pod-group-name: mine}}
        spec: {schedulerName: kai-scheduler, containers: [{name: main, image: busybox}]}
  line: 12
  says: [PodGroup mine, overwrites, 'kai.scheduler/skip-podgrouper: "true"']
  passes: |
    apiVersion: scheduling.run.ai/v2alpha2
    kind: PodGroup
    metadata: {name: mine}
    spec: {queue: default-queue, minMember: 1}
    ---
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: train
      annotations: {kai.scheduler/skip-podgrouper: "true"}
    spec:
      template:
        metadata: {annotations: {pod-group-name: mine}}
        spec: {schedulerName: kai-scheduler, containers: [{name: main, image: busybox}]}

pod-grouper-skipped-without-group:
  fails: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: train
      annotations: {kai.scheduler/skip-podgrouper: "true"}
    spec:
      template:
        spec: {schedulerName: kai-scheduler, containers: [{name: main, image: busybox}]}
  line: 5
  says: [skips the pod-grouper, name no PodGroup, pod-group-name]
  passes: |
    apiVersion: scheduling.run.ai/v2alpha2
    kind: PodGroup
    metadata: {name: mine}
    spec: {queue: default-queue, minMember: 1}
    ---
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: train
      annotations: {kai.scheduler/skip-podgrouper: "true"}
    spec:
      template:
        metadata: {annotations: {pod-group-name: mine}}
        spec: {schedulerName: kai-scheduler, containers: [{name: main, image: busybox}]}

kai-chart-value-ignored:
  kai: v0.15.3
  fails: |
    podgrouper:
      queueLabelKey: example.com/team
  line: 2
  says: [ignores podgrouper.queueLabelKey, v0.16.0]
  passes: |
    podgrouper:
      queueLabelKey: kai.scheduler/queue

kai-part-left-out:
  fails: |
    defaultQueue: {createDefaultQueue: false}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      schedulerName: kai-scheduler
      containers: [{name: main, image: app}]
  line: 5
  says: [goes to queue default-queue, defaultQueue.createDefaultQueue]
  passes: |
    defaultQueue: {createDefaultQueue: true}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      schedulerName: kai-scheduler
      containers: [{name: main, image: app}]
