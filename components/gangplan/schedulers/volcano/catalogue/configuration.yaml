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
    victims: Preemptable
    arguments:
      <<: *error-cache
      enableTopologyAwarePreemption: {type: bool, default: false, versions: 1.13.0..}
      topologyAwarePreemptWorkerNum:
        &candidates {type: int, default: 16, minimum: 1, needs: enableTopologyAwarePreemption, versions: 1.13.0..}
      minCandidateNodesPercentage: {<<: *candidates, default: 10, minimum: 0, maximum: 100}
      minCandidateNodesAbsolute: {<<: *candidates, default: 1, minimum: 0}
      maxCandidateNodesAbsolute: {<<: *candidates, default: 100}
  reclaim:
    about: Evicts pods of other queues that are above their share.
    victims: Reclaimable
    across_queues: true
    arguments:
      predicateErrorCacheEnable: {type: bool, default: true, versions: 1.14.0..}
  shuffle: {about: Evicts the pods that rescheduling or tdm pick.}
  gangpreempt:
    about: Preempts by whole gangs and topology domains.
    versions: 1.15.0..
    victims: UnifiedEvictable
    by_gangs: true
    spares: priority
    arguments: &gang-eviction
      maxDomains: {type: int, default: 8, minimum: 1, resets: true}
      allowWholeBundle: {type: bool, default: true}
  gangreclaim:
    about: Reclaims by whole gangs and topology domains.
    versions: 1.15.0..
    victims: UnifiedEvictable
    across_queues: true
    by_gangs: true
    arguments: *gang-eviction

other_configurations: [init-params]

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
    spares: {preempt: priority, gangpreempt: priority}
    callbacks: {TaskOrder, JobOrder, Preemptable, JobStarving, SubJobOrder: 1.14.0.., UnifiedEvictable: 1.15.0..}
  gang:
    about: Starts a job's minimum together or not at all, and protects that minimum from eviction.
    spares: {preempt: gang-minimum, reclaim: gang-minimum}
    callbacks:
      {JobValid, JobOrder, JobReady, JobPipelined, JobStarving, Preemptable, Reclaimable,
       SubJobOrder: 1.14.0.., SubJobReady: 1.14.0.., SubJobPipelined: 1.14.0.., UnifiedEvictable: 1.15.0..}
  conformance:
    about: Protects system pods from eviction.
    spares: {preempt: system, reclaim: system, gangpreempt: system, gangreclaim: system}
    callbacks: {Preemptable, Reclaimable, UnifiedEvictable: 1.15.0..}
  drf:
    about: Orders jobs by their share of their dominant resource.
    spares: {preempt: job-share, reclaim: queue-share}
    conditions: {QueueOrder: enableHierarchy, Reclaimable: enableHierarchy}
    callbacks: {JobOrder, Preemptable, QueueOrder, Reclaimable, Hierarchy}
  proportion:
    about: Shares the cluster among queues by weight, within their guarantees and limits.
    spares: {reclaim: queue-share}
    callbacks: {QueueOrder, Reclaimable, Overused, Allocatable, Preemptive, JobEnqueueable, PrePredicate: 1.13.0..}
  capacity:
    about: Shares the cluster among queues by their deserved amounts, within their guarantees and limits.
    spares: {reclaim: queue-share, gangreclaim: queue-share}
    callbacks:
      {QueueOrder, VictimQueueOrder, Reclaimable, Allocatable, Preemptive, JobEnqueueable, Hierarchy,
       PrePredicate: 1.13.0.., UnifiedEvictable: 1.15.0..}
    arguments:
      ancestorReclaimLevel: {type: int, default: 0, minimum: 0, resets: true, needs: enableHierarchy, versions: 1.15.0..}
      capacity.DynamicResourceAllocationEnable: {type: bool, versions: 1.15.0..}
      capacity.DRAConsumableCapacityEnable: {type: bool, versions: 1.15.0..}
  overcommit:
    about: Admits jobs until their requests pass the cluster's size times a factor.
    works_in: enqueue
    callbacks: {JobEnqueueable, JobEnqueued}
    arguments:
      overcommit-factor: {type: float, default: 1.2, minimum: 1, resets: true}
  resourcequota:
    about: Admits only jobs that fit their namespace's ResourceQuota.
    works_in: enqueue
    callbacks: {JobEnqueueable}
  sla:
    about: Lets a job through once it has waited too long.
    annotations: [sla-waiting-time, volcano.sh/sla-waiting-time]
    abstains: true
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
      predicate.resources: {type: names, needs: predicate.ProportionalEnable, versions: ..1.13.0}
      predicate.resources.*: {type: float, default: 1.0, minimum: 0, resets: true, versions: ..1.13.0}
      volumebinding.weight: {type: int, default: 1, mistyped: exit}
      volumebinding.bindTimeoutSeconds: {type: int, default: 600, minimum: 0, mistyped: exit}
      volumebinding.shape:
        type: list
        mistyped: exit
        fields:
          utilization: {type: int, minimum: 0, maximum: 100, mistyped: exit}
          score: {type: int, minimum: 0, maximum: 10, mistyped: exit}
      dynamicresources.filterTimeoutSeconds:
        {type: int, default: 10, minimum: 0, resets: true, mistyped: exit, versions: 1.14.0..}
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
      binpack.cpu: &resource-weight {type: int, default: 1, minimum: 0, resets: true}
      binpack.memory: *resource-weight
      binpack.resources: {type: names}
      binpack.resources.*: {<<: *resource-weight, listed_in: binpack.resources}
  resource-strategy-fit:
    about: Packs or spreads resource by resource, and lets a pod choose for itself.
    versions: 1.13.0..
    callbacks: {NodeOrder, Predicate}
    arguments:
      resourceStrategyFitWeight: {type: int, default: 10, minimum: 0, resets: true, mistyped: exit}
      resources:
        type: map
        default: {cpu: &spread {type: LeastAllocated, weight: 1}, memory: *spread}
        mistyped: exit
        fields:
          "*":
            type: map
            mistyped: exit
            fields:
              type:
                {type: string, default: LeastAllocated, choices: [MostAllocated, LeastAllocated], resets: true,
                 mistyped: exit}
              weight: {type: int, default: 1, minimum: 1, resets: true, mistyped: exit}
      sra:
        type: map
        mistyped: exit
        fields:
          enable: {type: bool, default: false, needs: weight, mistyped: exit}
          resources: {type: names, mistyped: exit}
          weight: {type: int, default: 0, minimum: 0, mistyped: exit}
          resourceWeight:
            {type: map, mistyped: exit, fields: {"*": {<<: *resource-weight, mistyped: exit}}}
      proportional:
        type: map
        mistyped: exit
        fields:
          enable: {type: bool, default: false, needs: resources, mistyped: exit}
          resources: {type: names, mistyped: exit}
          resourceProportion:
            {type: map, mistyped: exit, fields: {"*": {<<: *resource-weight, type: float, mistyped: exit}}}
  network-topology-aware:
    about: Keeps a gang inside a HyperNode, and packs HyperNodes.
    callbacks: {BatchNodeOrder, HyperNodeOrder: "..1.13.0, 1.14.0..", HyperNodeGradient: 1.14.0..}
    proposed_prefixes: {binpack.: hypernode.binpack.}
    arguments:
      weight: *one
      hypernode.binpack.cpu: {<<: *resource-weight, versions: 1.14.0..}
      hypernode.binpack.memory: {<<: *resource-weight, versions: 1.14.0..}
      hypernode.binpack.resources: {type: names, versions: 1.14.0..}
      hypernode.binpack.resources.*:
        {<<: *resource-weight, listed_in: hypernode.binpack.resources, versions: 1.14.0..}
      hypernode.binpack.normal-pod.enable: {type: bool, default: true, versions: 1.14.0..}
      hypernode.binpack.normal-pod.fading: {type: float, default: 0.8, minimum: 0, resets: true, versions: 1.14.0..}
      hypernode.gradient.evict.max-hypernodes: {type: int, default: 8, minimum: 1, resets: true, versions: 1.15.0..}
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
    annotations:
      - volcano.sh/task-topology-affinity
      - volcano.sh/task-topology-anti-affinity
      - volcano.sh/task-topology-task-order
    callbacks: {TaskOrder, NodeOrder}
    arguments:
      task-topology.weight: *one
  deviceshare:
    about: Shares one device among pods.
    devices:
      volcano.sh/gpu-memory: deviceshare.GPUSharingEnable
      volcano.sh/gpu-number: deviceshare.GPUNumberEnable
      volcano.sh/vgpu-cores: deviceshare.VGPUEnable
      volcano.sh/vgpu-memory: deviceshare.VGPUEnable
      volcano.sh/vgpu-memory-percentage: deviceshare.VGPUEnable
      volcano.sh/vgpu-number: deviceshare.VGPUEnable
    callbacks: {Predicate, NodeOrder, BatchNodeOrder: 1.14.0..}
    arguments:
      deviceshare.GPUSharingEnable: *off
      deviceshare.GPUNumberEnable: *off
      deviceshare.VGPUEnable: *off
      deviceshare.NodeLockEnable: *off
      deviceshare.AscendMindClusterVNPUEnable: {type: bool, default: false, versions: 1.14.0..}
      deviceshare.AscendHAMiVNPUEnable: {type: bool, default: false, versions: 1.14.0..}
      deviceshare.SchedulePolicy: {type: string, choices: [binpack, spread], needs: deviceshare.ScheduleWeight}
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
    annotations: [volcano.sh/revocable-zone]
    works_in: shuffle
    spares: {preempt: time-division}
    callbacks: {Predicate, NodeOrder, Preemptable, VictimTasks, JobOrder, JobPipelined, JobStarving}
    arguments:
      tdm.revocable-zone.*: {type: string, mistyped: crash}
      tdm.evict.period: {type: duration, default: 1m, mistyped: crash}
  rescheduling:
    about: Evicts pods from busy nodes.
    works_in: shuffle
    callbacks: {VictimTasks}
    arguments:
      interval: {type: duration, default: 5m, mistyped: crash}
      metricsPeriod: {type: string, default: 5m, mistyped: crash}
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
    spares: {preempt: budget, reclaim: budget}
    callbacks: {Preemptable, Reclaimable, VictimTasks}
  cdp:
    about: Protects pods that started only a short while ago.
    annotations: [volcano.sh/cooldown-time]
    spares: {preempt: cooldown, reclaim: cooldown}
    callbacks: {Preemptable, Reclaimable}
  extender:
    about: Asks an HTTP service.
    spares: {preempt: extender, reclaim: extender}
    abstains: true
    conditions:
      Predicate: extender.predicateVerb
      BatchNodeOrder: extender.prioritizeVerb
      Preemptable: extender.preemptableVerb
      Reclaimable: extender.reclaimableVerb
      Overused: extender.queueOverusedVerb
      JobEnqueueable: extender.jobEnqueueableVerb
      JobReady: extender.jobReadyVerb
    callbacks: {Predicate, BatchNodeOrder, Preemptable, Reclaimable, Overused, JobEnqueueable, JobReady}
    arguments:
      extender.urlPrefix: &text {type: string}
      extender.onSessionOpenVerb: &verb {type: string, needs: extender.urlPrefix}
      extender.onSessionCloseVerb: *verb
      extender.predicateVerb: *verb
      extender.prioritizeVerb: *verb
      extender.preemptableVerb: *verb
      extender.reclaimableVerb: *verb
      extender.queueOverusedVerb: *verb
      extender.jobEnqueueableVerb: *verb
      extender.jobReadyVerb: *verb
      extender.allocateFuncVerb: {<<: *verb, versions: 1.13.0..}
      extender.deallocateFuncVerb: {<<: *verb, versions: 1.13.0..}
      extender.httpTimeout: {type: duration, default: 1s}
      extender.ignorable: *off
      extender.managedResources: {type: list, mistyped: exit, versions: 1.13.0..}

shields:
  priority:
    about: pods of jobs with the same or a higher priority
    evictable: its job has a lower priority
    spared: its priority is not below the waiting job's
  gang-minimum:
    about: the pods that make up a job's minimum
    evictable: its job has more pods than its minimum
    spared: it has no more pods than its minMember, which the gang plugin protects
  system:
    about: system pods
    evictable: it is not a system pod
    spared: its pods are system-critical or in kube-system
  job-share:
    about: pods of jobs with a smaller share of the cluster
    evictable: its job holds the larger share
    spared: it holds less of the cluster than the waiting job would
  queue-share:
    about: pods of queues within their share
    evictable: its queue is above its share
    spared: its queue uses no more than its share
  budget:
    about: pods that a PodDisruptionBudget covers
    evictable: its PodDisruptionBudget allows it
    spared: a PodDisruptionBudget covers its pods
  cooldown:
    about: pods in their cooldown time
    evictable: its cooldown time is over
    spared: its pods are still in their cooldown time
  time-division:
    about: pods on revocable nodes, and all pods from a job that is itself preemptable
    evictable: its node is not revocable and the waiting job is marked as not preemptable
    spared: its nodes are revocable or the waiting job is itself preemptable
  extender:
    about: the pods that the extender holds back
    evictable: the extender agrees
    spared: the scheduler's extender holds its pods back

fallback: |
  actions: enqueue, allocate, backfill
  tiers:
    - plugins: [{name: priority}, {name: gang}, {name: conformance}]
    - plugins: [{name: overcommit}, {name: drf}, {name: predicates}, {name: proportion}, {name: nodeorder}]

traits:
  gang-eviction:
    versions: 1.15.0..
    about: gangpreempt and gangreclaim evict a gang whole. Before, an action evicts pod by pod.
  strict-actions:
    versions: 1.14.0..
    about: An unknown action makes the scheduler reject the whole file. Before, it is skipped.
  quoted-booleans:
    versions: 1.15.0..
    about: A boolean argument can be given as a string.
  vgpu-card-order:
    versions: 1.15.0..
    about: deviceshare's policy orders the vGPU cards inside a node, with or without a weight.
  reclaim-by-any-resource:
    versions: 1.13.1..
    about: capacity lets a queue reclaim while one requested resource is within its share. Before, all must be.
  share-of-listed-resources:
    versions: 1.14.0..
    about: capacity judges a victim's queue by what its deserved lists. Before, no CPU or no memory is a share of 0.

metrics:
  type: {type: string, choices: [prometheus, prometheus_adaptor, elasticsearch]}
  address: *text
  interval: {type: duration, default: 30s}
  tls.insecureSkipVerify: {type: string, default: "false", choices: ["true", "false"], resets: true}
  elasticsearch.index: {type: string, default: metricbeat-*}
  elasticsearch.hostnameFieldName: {type: string, default: host.hostname}
  elasticsearch.username: *text
  elasticsearch.password: {type: string, secret: true}
