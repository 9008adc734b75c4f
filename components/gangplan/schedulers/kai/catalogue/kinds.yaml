# KAI's kinds, from its CRDs.
crd_groups: [kai.scheduler, scheduling.run.ai]
kinds:
  Config: {api_version: kai.scheduler/v1, is_installation: true, common_name: true, cluster_scoped: true}
  Queue:
    api_version: scheduling.run.ai/v2
    is_queue: true
    in_spec: true
    cluster_scoped: true
    defaults:
      "": {spec: {}}
      spec: {priority: 100, parentQueue: "", displayName: "", resources: {}}
      spec.resources: {cpu: {}, gpu: {}, memory: {}}
      spec.resources.cpu: &nothing {quota: 0, limit: 0, overQuotaWeight: 0}
      spec.resources.gpu: *nothing
      spec.resources.memory: *nothing
    fields:
      spec:
        fields:
          displayName: &string {type: string}
          parentQueue: *string
          priority: &int {type: int}
          preemptMinRuntime: &duration {type: duration}
          reclaimMinRuntime: *duration
          resources:
            fields:
              cpu: &quota {fields: {quota: &number {type: number}, limit: *number, overQuotaWeight: *number}}
              gpu: *quota
              memory: *quota
  Topology:
    api_version: kai.scheduler/v1alpha1
    is_topology: true
    in_spec: true
    cluster_scoped: true
    immutable: [spec.levels.*.nodeLabel]
    fields:
      spec:
        required: true
        fields:
          levels:
            type: list
            required: true
            fields:
              "*": {fields: {nodeLabel: {type: string, required: true}, alias: {type: string, versions: 0.17.0..}}}
  PodGroup:
    api_version: scheduling.run.ai/v2alpha2
    fields:
      spec:
        fields:
          queue: *string
          priorityClassName: *string
          minMember: {type: int, minimum: 1}
          minSubGroup: {type: int, minimum: 1, versions: 0.15.0..}
          preemptibility: {type: string, choices: [preemptible, non-preemptible]}
          preemptionDelay: {type: duration, versions: 0.17.0..}
          stalenessGracePeriod: {type: duration, versions: 0.17.0..}
          markUnschedulable: &bool {type: bool}
          schedulingBackoff: *int
          backoffLimit: &retired {type: int, versions: ..0.15.0}
          completions: *retired
          parallelism: *retired
          topologyConstraint: &constraint
            fields: {topology: *string, requiredTopologyLevel: *string, preferredTopologyLevel: *string}
          subGroups:
            type: list
            fields:
              "*":
                fields:
                  name: {type: string, required: true}
                  parent: *string
                  minMember: {type: int, minimum: 0, positive: ..0.15.0}
                  minSubGroup: {type: int, minimum: 0, versions: 0.15.0..}
                  topologyConstraint: *constraint
  SchedulingShard:
    api_version: kai.scheduler/v1
    cluster_scoped: true
    defaults: # its operator's
      "": {spec: {}}
      spec: {partitionLabelValue: "", placementStrategy: {}, goMemLimitRatio: 0.9}
      spec.placementStrategy: {cpu: binpack, gpu: binpack}
    fields:
      spec:
        fields:
          partitionLabelValue: *string
          placementStrategy: {fields: {cpu: *string, gpu: *string}}
          args: &strings {fields: {"*": *string}}
          actions: {fields: {"*": {fields: {enabled: *bool, priority: *int}}}}
          plugins: {fields: {"*": {fields: {enabled: *bool, priority: *int, arguments: *strings}}}}
          queueDepthPerAction: {fields: {"*": *int}}
          minRuntime: {fields: {preemptMinRuntime: *string, reclaimMinRuntime: *string}}
          kValue: *number
          usageDBConfig:
            fields:
              clientType: {type: string, required: true}
              connectionString: *string
              connectionStringEnvVar: *string
              usageParams:
                fields:
                  cronString: *string
                  extraParams: *strings
                  fetchInterval: *duration
                  halfLifePeriod: *duration
                  stalenessPeriod: *duration
                  tumblingWindowStartTime: *string
                  waitTimeout: *duration
                  windowSize: *string
                  windowType: *string
          scenarioSearchBudgets:
            versions: 0.16.0..
            fields:
              maxActionSearchDuration: &durations {fields: {"*": *duration}}
              maxGeneratorSearchDuration: *durations
              maxJobSearchDuration: *duration
              minJobSearchDuration: *duration
          goMemLimit: {type: quantity, versions: 0.17.0..}
          goMemLimitRatio: {type: number, minimum: 0, maximum: 1, versions: 0.17.0..}
other_kinds:
  BindRequest: {api_version: scheduling.run.ai/v1alpha2}
