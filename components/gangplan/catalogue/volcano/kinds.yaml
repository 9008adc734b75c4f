# Volcano's kinds, from its CRDs.
kinds:
  Queue:
    api_version: scheduling.volcano.sh/v1beta1
    fields:
      spec:
        fields:
          parent: &string {type: string}
          weight: &int {type: int}
          priority: {type: int, minimum: 0, maximum: 2147483647, bounded: 1.14.0..}
          reclaimable: {type: bool}
          capability: &resources {fields: {"*": {type: quantity}}}
          deserved: *resources
          guarantee: {fields: {resource: *resources}}
          affinity:
            fields:
              nodeGroupAffinity: &groups
                fields:
                  requiredDuringSchedulingIgnoredDuringExecution: &strings {type: list, fields: {"*": *string}}
                  preferredDuringSchedulingIgnoredDuringExecution: *strings
              nodeGroupAntiAffinity: *groups
          dequeueStrategy: {type: string, choices: [fifo, traverse], versions: 1.14.0..}
          extendClusters: {type: list, fields: {"*": {fields: {name: *string, weight: *int, capacity: *resources}}}}
          type: *string
  HyperNode:
    api_version: topology.volcano.sh/v1alpha1
    fields:
      spec:
        fields:
          tier: {type: int, minimum: 0, bounded: 1.14.0.., required: true}
          tierName: {type: string, versions: 1.14.0..}
          members:
            type: list
            fields:
              "*":
                fields:
                  type: {type: string, choices: [Node, HyperNode], required: true}
                  selector:
                    fields:
                      exactMatch: {fields: {name: *string}}
                      regexMatch: {fields: {pattern: *string}}
                      labelMatch: &selector
                        fields:
                          matchLabels: {fields: {"*": *string}}
                          matchExpressions:
                            type: list
                            fields:
                              "*":
                                fields:
                                  key: {type: string, required: true}
                                  operator: {type: string, required: true}
                                  values: *strings
  PodGroup:
    api_version: scheduling.volcano.sh/v1beta1
    fields:
      spec:
        fields:
          queue: *string
          priorityClassName: *string
          minMember: &natural {type: int, minimum: 0, bounded: 1.14.0..}
          minResources: *resources
          minTaskMember: {fields: {"*": *int}}
          networkTopology: &topology
            fields:
              mode: {type: string, choices: [hard, soft]}
              highestTierAllowed: *natural
              highestTierName: {type: string, versions: 1.14.0..}
          subGroupPolicy:
            type: list
            versions: 1.14.0..
            fields:
              "*":
                fields:
                  name: *string
                  labelSelector: *selector
                  matchLabelKeys: *strings
                  minSubGroups: *natural
                  subGroupSize: {type: int, minimum: 1}
                  networkTopology: *topology
  Job:
    api_version: batch.volcano.sh/v1alpha1
    common_name: true
    fields:
      spec:
        fields:
          queue: *string
          schedulerName: *string
          priorityClassName: *string
          minAvailable: *int
          minSuccess: *int
          maxRetry: *int
          networkTopology: *topology
          plugins: &any {type: any}
          policies: *any
          runningEstimate: *string
          ttlSecondsAfterFinished: *int
          volumes: *any
          tasks:
            type: list
            fields:
              "*":
                fields:
                  name: *string
                  replicas: *int
                  minAvailable: *int
                  maxRetry: *int
                  dependsOn: {fields: {name: *strings, iteration: *string}}
                  policies: *any
                  template: *any
                  topologyPolicy: {type: string, choices: [none, best-effort, restricted, single-numa-node]}
                  partitionPolicy:
                    versions: 1.14.0..
                    fields:
                      totalPartitions: *int
                      partitionSize: *int
                      minPartitions: *int
                      networkTopology: *topology
