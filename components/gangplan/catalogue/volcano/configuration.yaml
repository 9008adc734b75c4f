# What volcano-scheduler.conf can hold.
actions:
  enqueue: {about: Admits a PodGroup once the plugins vote for it.}
  allocate:
    about: Places the pods that request resources.
    arguments: &error-cache
      predicateErrorCacheEnable: {type: bool, default: true}
  backfill: {about: Places the pods that request nothing., arguments: *error-cache}
  preempt:
    about: Evicts pods of lower priority in the same queue.
    arguments:
      <<: *error-cache
      enableTopologyAwarePreemption: {type: bool, default: false, versions: 1.13.0..}
      topologyAwarePreemptWorkerNum: {type: int, default: 16, minimum: 1, versions: 1.13.0..}
      minCandidateNodesPercentage: {type: int, default: 10, minimum: 0, maximum: 100, versions: 1.13.0..}
      minCandidateNodesAbsolute: {type: int, default: 1, minimum: 0, versions: 1.13.0..}
      maxCandidateNodesAbsolute: {type: int, default: 100, minimum: 1, versions: 1.13.0..}
  reclaim:
    about: Evicts pods of other queues that are above their share.
    arguments:
      predicateErrorCacheEnable: {type: bool, default: true, versions: 1.14.0..}
  shuffle: {about: Evicts the pods that rescheduling or tdm pick.}
  gangpreempt:
    about: Preempts by whole gangs and topology domains.
    versions: 1.15.0..
    arguments: &gang-eviction
      maxDomains: {type: int, default: 8, minimum: 1}
      allowWholeBundle: {type: bool, default: true}
  gangreclaim: {about: Reclaims by whole gangs and topology domains., versions: 1.15.0.., arguments: *gang-eviction}

switches:
  enableJobOrder: {gates: [JobOrder]}
  enableTaskOrder: {gates: [TaskOrder]}
  enableQueueOrder: {gates: [QueueOrder]}
  enableJobReady: {gates: [JobReady]}
  enableJobPipelined: {gates: [JobPipelined]}
  enableJobEnqueued: {gates: [JobEnqueueable, JobEnqueued]}
  enableJobStarving: {gates: [JobStarving]}
  enablePreemptable: {gates: [Preemptable]}
  enableReclaimable: {gates: [Reclaimable]}
  enablePreemptive: {gates: [Preemptive]}
  enablePredicate: {gates: [Predicate, PrePredicate]}
  enableNodeOrder: {gates: [NodeOrder, BatchNodeOrder]}
  enabledOverused: {gates: [Overused]}
  enabledAllocatable: {gates: [Allocatable]}
  enabledVictim: {gates: [VictimTasks]}
  enabledHyperNodeOrder: {gates: [HyperNodeOrder]}
  enabledSubJobReady: {gates: [SubJobReady], versions: 1.14.0..}
  enabledSubJobPipelined: {gates: [SubJobPipelined], versions: 1.14.0..}
  enabledSubJobOrder: {gates: [SubJobOrder], versions: 1.14.0..}
  enabledHyperNodeGradient: {gates: [HyperNodeGradient], versions: 1.14.0..}
  enableHierarchy: {gates: [Hierarchy], default: false}
  enableBestNode: {gates: [BestNode]}
  enableTargetJob: {gates: [TargetJob]}
  enableReservedNodes: {gates: [ReservedNodes]}
  EnabledClusterOrder: {gates: [ClusterOrder], default: false}

plugins:
  priority:
    about: Orders jobs and pods by priority, and lets the higher evict the lower.
    callbacks: {TaskOrder, JobOrder, Preemptable, JobStarving, SubJobOrder: 1.14.0.., UnifiedEvictable: 1.15.0..}
  gang:
    about: Starts a job's minimum together or not at all, and protects that minimum from eviction.
    callbacks:
      {JobValid, JobOrder, JobReady, JobPipelined, JobStarving, Preemptable, Reclaimable,
       SubJobOrder: 1.14.0.., SubJobReady: 1.14.0.., SubJobPipelined: 1.14.0.., UnifiedEvictable: 1.15.0..}
  conformance:
    about: Protects system pods from eviction.
    callbacks: {Preemptable, Reclaimable, UnifiedEvictable: 1.15.0..}
  drf:
    about: Orders jobs by their share of their dominant resource.
    callbacks: {JobOrder, Preemptable, QueueOrder, Reclaimable, Hierarchy}
  proportion:
    about: Shares the cluster among queues by weight, within their guarantees and limits.
    callbacks: {QueueOrder, Reclaimable, Overused, Allocatable, Preemptive, JobEnqueueable, PrePredicate: 1.13.0..}
  capacity:
    about: Shares the cluster among queues by their deserved amounts, within their guarantees and limits.
    callbacks:
      {QueueOrder, VictimQueueOrder, Reclaimable, Allocatable, Preemptive, JobEnqueueable, Hierarchy,
       PrePredicate: 1.13.0.., UnifiedEvictable: 1.15.0..}
    arguments:
      ancestorReclaimLevel: {type: int, default: 0, minimum: 0, versions: 1.15.0..}
      capacity.DynamicResourceAllocationEnable: {type: bool, versions: 1.15.0..}
      capacity.DRAConsumableCapacityEnable: {type: bool, versions: 1.15.0..}
  overcommit:
    about: Admits jobs until their requests pass the cluster's size times a factor.
    callbacks: {JobEnqueueable, JobEnqueued}
    arguments:
      overcommit-factor: {type: float, default: 1.2, minimum: 1}
  resourcequota:
    about: Admits only jobs that fit their namespace's ResourceQuota.
    callbacks: {JobEnqueueable}
  sla:
    about: Lets a job through once it has waited too long.
    callbacks: {JobOrder, JobEnqueueable, JobPipelined}
    arguments:
      sla-waiting-time: {type: duration}
  predicates:
    about: Enforces selectors, affinity, taints, ports and volumes.
    callbacks: {PrePredicate, Predicate, BatchNodeOrder}
    arguments:
      predicate.NodeAffinityEnable: &on {type: bool, default: true}
      predicate.NodePortsEnable: *on
      predicate.TaintTolerationEnable: *on
      predicate.PodAffinityEnable: *on
      predicate.NodeVolumeLimitsEnable: *on
      predicate.VolumeZoneEnable: *on
      predicate.PodTopologySpreadEnable: *on
      predicate.VolumeBindingEnable: *on
      predicate.CacheEnable: &off {type: bool, default: false}
      predicate.DynamicResourceAllocationEnable: {type: bool, default: false, versions: ..1.15.0}
      predicate.ProportionalEnable: {type: bool, default: false, versions: ..1.13.0}
      predicate.resources: {type: names, versions: ..1.13.0}
      predicate.resources.*: {type: float, default: 1.0, minimum: 0, versions: ..1.13.0}
      volumebinding.weight: {type: int, default: 1, mistyped: crash}
      volumebinding.bindTimeoutSeconds: {type: int, default: 600, minimum: 0, mistyped: crash}
      volumebinding.shape:
        type: list
        mistyped: crash
        fields:
          utilization: {type: int, minimum: 0, maximum: 100, mistyped: crash}
          score: {type: int, minimum: 0, maximum: 10, mistyped: crash}
      dynamicresources.filterTimeoutSeconds: {type: int, default: 10, minimum: 0, mistyped: crash, versions: 1.14.0..}
  nodeorder:
    about: Scores nodes as the default Kubernetes scheduler does, which spreads pods.
    callbacks: {NodeOrder, BatchNodeOrder}
    arguments:
      leastrequested.weight: &one {type: int, default: 1, minimum: 0}
      mostrequested.weight: {type: int, default: 0, minimum: 0}
      balancedresource.weight: *one
      nodeaffinity.weight: &two {type: int, default: 2, minimum: 0}
      podaffinity.weight: *two
      tainttoleration.weight: {type: int, default: 3, minimum: 0}
      imagelocality.weight: *one
      podtopologyspread.weight: *two
  binpack:
    about: Prefers the fullest node.
    callbacks: {NodeOrder}
    arguments:
      binpack.weight: *one
      binpack.cpu: *one
      binpack.memory: *one
      binpack.resources: {type: names}
      binpack.resources.*: {type: int, default: 1, minimum: 0, listed_in: binpack.resources}
  resource-strategy-fit:
    about: Packs or spreads resource by resource, and lets a pod choose for itself.
    versions: 1.13.0..
    callbacks: {NodeOrder, Predicate}
    arguments:
      resourceStrategyFitWeight: {type: int, default: 10, minimum: 0, mistyped: crash}
      resources:
        type: map
        mistyped: crash
        fields:
          "*":
            type: map
            mistyped: crash
            fields:
              type: {type: string, default: LeastAllocated, choices: [MostAllocated, LeastAllocated], mistyped: crash}
              weight: {type: int, default: 1, minimum: 1, mistyped: crash}
      sra:
        type: map
        mistyped: crash
        fields:
          enable: {type: bool, default: false, mistyped: crash}
          resources: {type: names, mistyped: crash}
          weight: {type: int, default: 0, minimum: 0, mistyped: crash}
          resourceWeight:
            {type: map, mistyped: crash, fields: {"*": {type: int, default: 1, minimum: 0, mistyped: crash}}}
      proportional:
        type: map
        mistyped: crash
        fields:
          enable: {type: bool, default: false, mistyped: crash}
          resources: {type: names, mistyped: crash}
          resourceProportion:
            {type: map, mistyped: crash, fields: {"*": {type: float, default: 1, minimum: 0, mistyped: crash}}}
  network-topology-aware:
    about: Keeps a gang inside a HyperNode, and packs HyperNodes.
    callbacks: {BatchNodeOrder, HyperNodeOrder: "..1.13.0, 1.14.0..", HyperNodeGradient: 1.14.0..}
    proposed_prefixes: {binpack.: hypernode.binpack.}
    arguments:
      weight: *one
      hypernode.binpack.cpu: {type: int, default: 1, minimum: 0, versions: 1.14.0..}
      hypernode.binpack.memory: {type: int, default: 1, minimum: 0, versions: 1.14.0..}
      hypernode.binpack.resources: {type: names, versions: 1.14.0..}
      hypernode.binpack.resources.*:
        {type: int, default: 1, minimum: 0, listed_in: hypernode.binpack.resources, versions: 1.14.0..}
      hypernode.binpack.normal-pod.enable: {type: bool, default: true, versions: 1.14.0..}
      hypernode.binpack.normal-pod.fading: {type: float, default: 0.8, minimum: 0, versions: 1.14.0..}
      hypernode.gradient.evict.max-hypernodes: {type: int, default: 8, minimum: 1, versions: 1.15.0..}
  nodegroup:
    about: Confines each queue to the node groups of its affinity.
    callbacks: {Predicate, NodeOrder, Hierarchy: 1.13.0..}
    arguments:
      strict: {type: bool, default: true, versions: 1.13.0..}
      enablePreferredOrder: {type: bool, default: false, versions: 1.15.0..}
  numa-aware:
    about: Places pods by the NUMA topology of nodes.
    callbacks: {Predicate, BatchNodeOrder}
    arguments:
      weight: *one
  task-topology:
    about: Keeps the tasks of a job together or apart.
    callbacks: {TaskOrder, NodeOrder}
    arguments:
      task-topology.weight: *one
  deviceshare:
    about: Shares one device among pods.
    callbacks: {Predicate, NodeOrder, BatchNodeOrder: 1.14.0..}
    arguments:
      deviceshare.GPUSharingEnable: *off
      deviceshare.GPUNumberEnable: *off
      deviceshare.VGPUEnable: *off
      deviceshare.NodeLockEnable: *off
      deviceshare.AscendMindClusterVNPUEnable: {type: bool, default: false, versions: 1.14.0..}
      deviceshare.AscendHAMiVNPUEnable: {type: bool, default: false, versions: 1.14.0..}
      deviceshare.SchedulePolicy: {type: string, choices: [binpack, spread]}
      deviceshare.ScheduleWeight: {type: int, default: 0, minimum: 0}
      deviceshare.KnownGeometriesCMName: {type: string, default: volcano-vgpu-device-config}
      deviceshare.KnownGeometriesCMNamespace: {type: string, default: kube-system}
      deviceshare.GPUExclusiveRules: {type: list, versions: 1.15.0..}
  usage:
    about: Filters and scores nodes by their measured load.
    callbacks: {Predicate, NodeOrder}
    arguments:
      usage.weight: {type: int, default: 5, minimum: 0}
      cpu.weight: *one
      memory.weight: *one
      thresholds:
        type: map
        fields:
          cpu: &threshold {type: int, default: 80, minimum: 0, maximum: 100, mistyped: zero}
          mem: *threshold
  tdm:
    about: Lends nodes to preemptable pods at set times of day.
    callbacks: {Predicate, NodeOrder, Preemptable, VictimTasks, JobOrder, JobPipelined, JobStarving}
    arguments:
      tdm.revocable-zone.*: {type: string, mistyped: crash}
      tdm.evict.period: {type: duration, default: 1m, mistyped: crash}
  rescheduling:
    about: Evicts pods from busy nodes.
    callbacks: {VictimTasks}
    arguments:
      interval: {type: duration, default: 5m, mistyped: crash}
      metricsPeriod: {type: duration, default: 5m, mistyped: crash}
      strategies:
        type: list
        fields:
          name: {type: string, choices: [lowNodeUtilization]}
          params:
            type: map
            fields:
              thresholds: &utilization
                type: map
                fields:
                  cpu: &percent {type: int, default: 100, minimum: 0, maximum: 100, mistyped: crash}
                  memory: *percent
              targetThresholds: *utilization
  pdb:
    about: Protects pods by their PodDisruptionBudgets.
    callbacks: {Preemptable, Reclaimable, VictimTasks}
  cdp:
    about: Protects pods that started only a short while ago.
    callbacks: {Preemptable, Reclaimable}
  extender:
    about: Asks an HTTP service.
    callbacks: {Predicate, BatchNodeOrder, Preemptable, Reclaimable, Overused, JobEnqueueable, JobReady}
    arguments:
      extender.urlPrefix: &text {type: string}
      extender.onSessionOpenVerb: *text
      extender.onSessionCloseVerb: *text
      extender.predicateVerb: *text
      extender.prioritizeVerb: *text
      extender.preemptableVerb: *text
      extender.reclaimableVerb: *text
      extender.queueOverusedVerb: *text
      extender.jobEnqueueableVerb: *text
      extender.jobReadyVerb: *text
      extender.allocateFuncVerb: {type: string, versions: 1.13.0..}
      extender.deallocateFuncVerb: {type: string, versions: 1.13.0..}
      extender.httpTimeout: {type: duration, default: 1s}
      extender.ignorable: *off
      extender.managedResources: {type: list, mistyped: crash, versions: 1.13.0..}

metrics:
  type: {type: string, choices: [prometheus, prometheus_adaptor, elasticsearch]}
  address: *text
  interval: {type: duration, default: 30s}
  tls.insecureSkipVerify: {type: string, default: "false", choices: ["true", "false"]}
  elasticsearch.index: {type: string, default: metricbeat-*}
  elasticsearch.hostnameFieldName: {type: string, default: host.hostname}
  elasticsearch.username: *text
  elasticsearch.password: {type: string, secret: true}
