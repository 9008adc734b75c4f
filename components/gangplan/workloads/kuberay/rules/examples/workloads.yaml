ray-name-rejected:
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: llama-3.1}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
  line: 3
  says: [llama-3.1, DNS-1035]
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: llama-3-1}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}

ray-spec-rejected:
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          minReplicas: 4
          maxReplicas: 2
          template:
            spec: {containers: [{name: main, image: app}]}
  line: 10
  says: [minReplicas 4 above maxReplicas 2, group workers]
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          minReplicas: 2
          maxReplicas: 2
          template:
            spec: {containers: [{name: main, image: app}]}

ray-job-unsupported:
  batchScheduler: kai-scheduler
  fails: |
    apiVersion: ray.io/v1
    kind: RayJob
    metadata: {name: train}
    spec:
      rayClusterSpec:
        headGroupSpec:
          template:
            spec: {containers: [{name: main, image: app}]}
  line: 4
  says: [stays Initializing, K8sJobMode, HTTPMode or SidecarMode]
  passes: |
    apiVersion: ray.io/v1
    kind: RayJob
    metadata: {name: train}
    spec:
      submissionMode: HTTPMode
      rayClusterSpec:
        headGroupSpec:
          template:
            spec: {containers: [{name: main, image: app}]}

ray-topology-label-invalid:
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {volcano.sh/network-topology-mode: Hard, volcano.sh/network-topology-highest-tier-allowed: "1"}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
  line: 5
  says: [no pods, network-topology-mode is Hard, "did you mean hard?"]
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {volcano.sh/network-topology-mode: hard, volcano.sh/network-topology-highest-tier-allowed: "1"}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}

replicas-below-minimum:
  batchScheduler: kai-scheduler
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          minReplicas: 2
          template:
            spec: {containers: [{name: main, image: app}]}
  line: 10
  says: [no PodGroup, minReplicas 2 but no replicas, "set replicas: 2"]
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          minReplicas: 2
          replicas: 2
          template:
            spec: {containers: [{name: main, image: app}]}

subgroup-name-refused:
  batchScheduler: kai-scheduler
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: gpu_workers
          replicas: 2
          template:
            spec: {containers: [{name: main, image: app}]}
  line: 9
  says: [no PodGroup, gpu_workers, gpu-workers]
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: gpu-workers
          replicas: 2
          template:
            spec: {containers: [{name: main, image: app}]}

group-topology-unnamed:
  batchScheduler: kai-scheduler
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          replicas: 2
          template:
            metadata:
              annotations: {kai.scheduler/topology-required-placement: rack}
            spec: {containers: [{name: main, image: app}]}
  line: 13
  says: [level rack but no topology, add kai.scheduler/topology, not inherited]
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          replicas: 2
          template:
            metadata:
              annotations: {kai.scheduler/topology: fabric, kai.scheduler/topology-required-placement: rack}
            spec: {containers: [{name: main, image: app}]}

template-bypasses-scheduler:
  batchScheduler: none
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {schedulerName: kai-scheduler, containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          replicas: 2
          template:
            spec: {containers: [{name: main, image: app}]}
  line: 12
  says: [2 pods of workers, "schedulerName: kai-scheduler"]
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {schedulerName: kai-scheduler, containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          replicas: 2
          template:
            spec: {schedulerName: kai-scheduler, containers: [{name: main, image: app}]}

scheduler-not-in-use:
  batchScheduler: kai-scheduler
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {volcano.sh/queue-name: research}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
  line: 5
  says: [volcano.sh/queue-name, batch scheduler is kai-scheduler]
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {kai.scheduler/queue: research}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}

scheduler-choice-overridden:
  batchScheduler: volcano
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {schedulerName: default-scheduler, containers: [{name: main, image: app}]}
  line: 7
  says: [sets schedulerName, every Ray pod to volcano]
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}

ray-cron-job-metadata-dropped:
  fails: |
    apiVersion: ray.io/v1
    kind: RayCronJob
    metadata:
      name: nightly
      labels: {kai.scheduler/queue: research}
    spec:
      schedule: "0 2 * * *"
      jobTemplate:
        rayClusterSpec:
          headGroupSpec:
            template:
              spec: {schedulerName: kai-scheduler, containers: [{name: main, image: app}]}
  line: 5
  says: [kai.scheduler/queue, RayJobs do not inherit, pod templates]
  passes: |
    apiVersion: ray.io/v1
    kind: RayCronJob
    metadata: {name: nightly}
    spec:
      schedule: "0 2 * * *"
      jobTemplate:
        rayClusterSpec:
          headGroupSpec:
            template:
              metadata:
                labels: {kai.scheduler/queue: research}
              spec: {schedulerName: kai-scheduler, containers: [{name: main, image: app}]}

ray-group-name-repeated:
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          replicas: 2
          template:
            spec: {containers: [{name: main, image: app}]}
        - groupName: workers
          replicas: 2
          template:
            spec: {containers: [{name: main, image: app}]}
  line: 13
  says: [two groups named workers]
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          replicas: 2
          template:
            spec: {containers: [{name: main, image: app}]}
        - groupName: loaders
          replicas: 2
          template:
            spec: {containers: [{name: main, image: app}]}

replicas-out-of-bounds:
  batchScheduler: volcano
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          replicas: 8
          maxReplicas: 4
          template:
            spec: {containers: [{name: main, image: app}]}
  line: 10
  says: [group workers, gets 4 pods, minResources counts 8]
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          replicas: 4
          maxReplicas: 4
          template:
            spec: {containers: [{name: main, image: app}]}

gang-is-head-alone:
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {volcano.sh/network-topology-mode: hard, volcano.sh/network-topology-highest-tier-allowed: "1"}
    spec:
      enableInTreeAutoscaling: true
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          minReplicas: 0
          template:
            spec: {containers: [{name: main, image: app}]}
  line: 13
  says: [head alone, minReplicas is 0]
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {volcano.sh/network-topology-mode: hard, volcano.sh/network-topology-highest-tier-allowed: "1"}
    spec:
      enableInTreeAutoscaling: true
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          minReplicas: 4
          template:
            spec: {containers: [{name: main, image: app}]}

gang-smaller-than-cluster:
  batchScheduler: kai-scheduler
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          replicas: 8
          minReplicas: 1
          template:
            spec: {containers: [{name: main, image: app}]}
  line: 11
  says: [1 of the 8 replicas of workers, "minReplicas: 8"]
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          replicas: 8
          minReplicas: 8
          template:
            spec: {containers: [{name: main, image: app}]}

scale-up-can-evict-cluster:
  batchScheduler: kai-scheduler
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      enableInTreeAutoscaling: true
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          replicas: 1
          minReplicas: 0
          template:
            spec: {containers: [{name: main, image: app}]}
  line: 12
  says: [evicted, scale-up of workers, minReplicas to 1]
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      enableInTreeAutoscaling: true
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          replicas: 1
          minReplicas: 1
          template:
            spec: {containers: [{name: main, image: app}]}

group-level-binds-all-replicas:
  batchScheduler: kai-scheduler
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          replicas: 2
          numOfHosts: 4
          template:
            metadata:
              annotations: {kai.scheduler/topology: fabric, kai.scheduler/topology-required-placement: rack}
            spec: {containers: [{name: main, image: app}]}
  line: 14
  says: [all replicas of workers to one rack, 4 hosts]
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          replicas: 1
          numOfHosts: 4
          template:
            metadata:
              annotations: {kai.scheduler/topology: fabric, kai.scheduler/topology-required-placement: rack}
            spec: {containers: [{name: main, image: app}]}

pod-group-shared:
  batchScheduler: volcano
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
    ---
    apiVersion: ray.io/v1
    kind: RayJob
    metadata: {name: train}
    spec:
      rayClusterSpec:
        headGroupSpec:
          template:
            spec: {containers: [{name: main, image: app}]}
  line: 11
  says: [RayJob train, ray-train-pg, RayCluster train]
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
    ---
    apiVersion: ray.io/v1
    kind: RayJob
    metadata: {name: evaluate}
    spec:
      rayClusterSpec:
        headGroupSpec:
          template:
            spec: {containers: [{name: main, image: app}]}

pod-group-field-erased:
  batchScheduler: volcano
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: ray-train-pg}
    spec:
      networkTopology: {mode: hard, highestTierName: rack}
    ---
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
  line: 5
  says: [ray-train-pg loses highestTierName, resizes]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: ray-train-pg}
    spec:
      networkTopology: {mode: hard, highestTierAllowed: 1}
    ---
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}

pod-group-outdated:
  fails: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: ray-train-pg}
    spec:
      queue: default
    ---
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {volcano.sh/queue-name: research}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
  line: 11
  says: [queue research, ray-train-pg keeps default]
  passes: |
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    metadata: {name: ray-train-pg}
    spec:
      queue: research
    ---
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {volcano.sh/queue-name: research}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}

submitter-in-no-subgroup:
  fails: |
    apiVersion: ray.io/v1
    kind: RayJob
    metadata: {name: train}
    spec:
      submitterPodTemplate:
        spec: {schedulerName: kai-scheduler, containers: [{name: main, image: app}]}
      rayClusterSpec:
        headGroupSpec:
          template:
            spec: {schedulerName: kai-scheduler, containers: [{name: main, image: app}]}
  line: 6
  says: [never schedules it, remove schedulerName from submitterPodTemplate]
  passes: |
    apiVersion: ray.io/v1
    kind: RayJob
    metadata: {name: train}
    spec:
      submitterPodTemplate:
        spec: {containers: [{name: main, image: app}]}
      rayClusterSpec:
        headGroupSpec:
          template:
            spec: {schedulerName: kai-scheduler, containers: [{name: main, image: app}]}

gang-priority-ambiguous:
  batchScheduler: kai-scheduler
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {priorityClassName: train, containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          replicas: 2
          template:
            spec: {priorityClassName: build-preemptible, containers: [{name: main, image: app}]}
  line: 7
  says: [build-preemptible and train, ray.io/priority-class-name]
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: {name: train}
    spec:
      headGroupSpec:
        template:
          spec: {priorityClassName: train, containers: [{name: main, image: app}]}
      workerGroupSpecs:
        - groupName: workers
          replicas: 2
          template:
            spec: {priorityClassName: train, containers: [{name: main, image: app}]}

pod-priority-unset:
  batchScheduler: volcano
  fails: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {ray.io/priority-class-name: urgent}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
  line: 5
  says: [priority class urgent, pods of headgroup, priorityClassName on the templates]
  passes: |
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {ray.io/priority-class-name: urgent}
    spec:
      headGroupSpec:
        template:
          spec: {priorityClassName: urgent, containers: [{name: main, image: app}]}

ray-not-routed-to-policy:
  batchScheduler: volcano
  fails: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-spread}
    spec:
      template:
        spec:
          containers:
            - name: main
              image: volcanosh/vc-scheduler:v1.15.1
              args: [--scheduler-name=volcano-spread, --scheduler-conf=/conf/volcano-scheduler.conf]
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata:
      name: research
      annotations: {volcano.sh/scheduler-policy: spread}
    spec: {}
    ---
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {volcano.sh/queue-name: research}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
  line: 23
  says: [train to volcano, served by volcano-spread, "volcano.routing: admissionPolicy"]
  passes: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: volcano-spread}
    spec:
      template:
        spec:
          containers:
            - name: main
              image: volcanosh/vc-scheduler:v1.15.1
              args: [--scheduler-name=volcano-spread, --scheduler-conf=/conf/volcano-scheduler.conf]
    ---
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    metadata:
      name: research
      annotations: {volcano.sh/scheduler-policy: spread}
    spec: {}
    ---
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata:
      name: train
      labels: {volcano.sh/queue-name: default}
    spec:
      headGroupSpec:
        template:
          spec: {containers: [{name: main, image: app}]}
