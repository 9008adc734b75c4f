# Volcano's kinds, from its CRDs.
crd_groups: [volcano.sh]
kinds:
  Queue:
    api_version: scheduling.volcano.sh/v1beta1
    is_queue: true
    in_spec: true
    cluster_scoped: true
    defaults:
      "": {spec: {}}
      spec: {parent: root, weight: 1, priority: 0, reclaimable: true, dequeueStrategy: traverse}
    unlike_crd:
      spec.weight: [minimum, maximum] # queue-weight-out-of-range checks them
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
    is_topology: true
    in_spec: true
    cluster_scoped: true
    unlike_crd:
      # hypernode-refused checks these.
      spec.members.*.selector.exactMatch.name: [required]
      spec.members.*.selector.regexMatch.pattern: [required]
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
    in_spec: true
    defaults:
      spec: {queue: default, minMember: 0}
      spec.networkTopology: &hard {mode: hard}
      spec.subGroupPolicy.*: {subGroupSize: 1, minSubGroups: 0}
      spec.subGroupPolicy.*.networkTopology: *hard
    unlike_crd:
      spec.networkTopology.highestTierAllowed: [default] # the trait default-gang-tier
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
    defaults:
      spec: {queue: default, schedulerName: volcano, maxRetry: 3}
      spec.networkTopology: *hard
      spec.tasks.*.partitionPolicy: {minPartitions: 0}
      spec.tasks.*.partitionPolicy.networkTopology: *hard
    text:
      spec: &job-text
        priorityClassName: text
        schedulerName: text
        networkTopology: &tier-text {highestTierName: text}
        tasks: {name: text, dependsOn: named, partitionPolicy: {networkTopology: *tier-text}, template: pod-template}
        volumes: {mountPath: text, volumeClaimName: text, volumeClaim: claim}
    unlike_crd:
      spec.networkTopology.highestTierAllowed: [default] # the trait default-gang-tier
      # Before v1.14, only the webhook checks these.
      spec.maxRetry: [minimum]
      spec.minAvailable: [minimum]
      spec.tasks.*.minAvailable: [minimum]
      spec.tasks.*.replicas: [minimum]
      spec.ttlSecondsAfterFinished: [minimum]
    fields:
      spec: &job
        fields:
          queue: *string
          schedulerName: *string
          priorityClassName: *string
          minAvailable: &count {type: int, minimum: 0, maximum: 2147483647}
          minSuccess: {type: int, minimum: 1}
          maxRetry: *count
          networkTopology: *topology
          plugins: {fields: {"*": *strings}}
          policies: &policies
            type: list
            fields:
              "*":
                fields:
                  action: *string
                  event: &event
                    type: string
                    choices:
                      ["*", PodPending, PodRunning, PodFailed, PodEvicted, Unknown, TaskCompleted, TaskFailed,
                       JobUpdated, OutOfSync, CommandIssued]
                  events: {type: list, fields: {"*": *event}}
                  exitCode: *int
                  timeout: &duration {type: duration}
          runningEstimate: *duration
          ttlSecondsAfterFinished: *count
          volumes:
            type: list
            fields:
              "*":
                fields:
                  mountPath: {type: string, required: true}
                  volumeClaimName: *string
                  volumeClaim:
                    fields:
                      accessModes: *strings
                      dataSource: &any {type: any}
                      dataSourceRef: *any
                      resources: {fields: {limits: *resources, requests: *resources}}
                      selector: *selector
                      storageClassName: *string
                      volumeAttributesClassName: *string
                      volumeMode: *string
                      volumeName: *string
          tasks:
            type: list
            fields:
              "*":
                fields:
                  name: *string
                  replicas: *count
                  minAvailable: *count
                  maxRetry: *natural
                  dependsOn: {fields: {name: *strings, iteration: *string}}
                  policies: *policies
                  topologyPolicy: {type: string, choices: [none, best-effort, restricted, single-numa-node]}
                  partitionPolicy:
                    versions: 1.14.0..
                    fields:
                      totalPartitions: &positive {type: int, minimum: 1, required: true}
                      partitionSize: *positive
                      minPartitions: *count
                      networkTopology: *topology
                  template: # with the keys of the newest release
                    fields:
                      metadata: *any
                      spec:
                        fields:
                          containers: &containers
                            type: list
                            fields:
                              "*":
                                fields:
                                  args: *strings
                                  command: *strings
                                  env: {type: list, fields: {"*": {fields: {name: *string, value: *string, valueFrom: *any}}}}
                                  imagePullPolicy: {type: string, choices: [Always, IfNotPresent, Never]}
                                  resources: {fields: {claims: *any, limits: *any, requests: *any}}
                                  envFrom: *any
                                  image: *any
                                  lifecycle: *any
                                  livenessProbe: *any
                                  name: *any
                                  ports: *any
                                  readinessProbe: *any
                                  resizePolicy: *any
                                  restartPolicy: *any
                                  restartPolicyRules: *any
                                  securityContext: *any
                                  startupProbe: *any
                                  stdin: *any
                                  stdinOnce: *any
                                  terminationMessagePath: *any
                                  terminationMessagePolicy: *any
                                  tty: *any
                                  volumeDevices: *any
                                  volumeMounts: *any
                                  workingDir: *any
                          initContainers: *containers
                          restartPolicy: {type: string, choices: [Always, OnFailure, Never]}
                          activeDeadlineSeconds: *any
                          affinity: *any
                          automountServiceAccountToken: *any
                          dnsConfig: *any
                          dnsPolicy: *any
                          enableServiceLinks: *any
                          ephemeralContainers: *any
                          hostAliases: *any
                          hostIPC: *any
                          hostNetwork: *any
                          hostPID: *any
                          hostUsers: *any
                          hostname: *any
                          hostnameOverride: *any
                          imagePullSecrets: *any
                          nodeName: *any
                          nodeSelector: *any
                          os: *any
                          overhead: *any
                          preemptionPolicy: *any
                          priority: *any
                          priorityClassName: *any
                          readinessGates: *any
                          resourceClaims: *any
                          resources: *any
                          runtimeClassName: *any
                          schedulerName: *any
                          schedulingGates: *any
                          securityContext: *any
                          serviceAccount: *any
                          serviceAccountName: *any
                          setHostnameAsFQDN: *any
                          shareProcessNamespace: *any
                          subdomain: *any
                          terminationGracePeriodSeconds: *any
                          tolerations: *any
                          topologySpreadConstraints: *any
                          volumes: *any
                          workloadRef: *any
  CronJob:
    api_version: batch.volcano.sh/v1alpha1
    common_name: true
    text: {spec: {jobTemplate: {apiVersion: text, metadata: metadata, spec: *job-text}}}
    defaults:
      spec: {concurrencyPolicy: Allow, suspend: false, successfulJobsHistoryLimit: 3, failedJobsHistoryLimit: 1}
      spec.jobTemplate.spec: {queue: default, maxRetry: 3}
      spec.jobTemplate.spec.networkTopology: *hard
      spec.jobTemplate.spec.tasks.*.partitionPolicy: {minPartitions: 0}
      spec.jobTemplate.spec.tasks.*.partitionPolicy.networkTopology: *hard
    unlike_crd: # as for a Job
      spec.jobTemplate.spec.networkTopology.highestTierAllowed: [default]
      spec.jobTemplate.spec.maxRetry: [minimum]
      spec.jobTemplate.spec.minAvailable: [minimum]
      spec.jobTemplate.spec.tasks.*.minAvailable: [minimum]
      spec.jobTemplate.spec.tasks.*.replicas: [minimum]
      spec.jobTemplate.spec.ttlSecondsAfterFinished: [minimum]
    fields:
      spec:
        versions: 1.13.0..
        fields:
          schedule: {type: string, required: true}
          timeZone: *string
          concurrencyPolicy: {type: string, choices: [Allow, Forbid, Replace]}
          suspend: {type: bool}
          startingDeadlineSeconds: &not-negative {type: int, minimum: 0}
          successfulJobsHistoryLimit: *not-negative
          failedJobsHistoryLimit: *not-negative
          jobTemplate: {required: true, fields: {metadata: *any, spec: *job}}
  JobFlow:
    api_version: flow.volcano.sh/v1alpha1
    defaults:
      spec.flows.*.patch.jobSpec: {queue: default, maxRetry: 3}
      spec.flows.*.patch.jobSpec.networkTopology: *hard
      spec.flows.*.patch.jobSpec.tasks.*.partitionPolicy: {minPartitions: 0}
      spec.flows.*.patch.jobSpec.tasks.*.partitionPolicy.networkTopology: *hard
    unlike_crd:
      spec.flows.*.patch.jobSpec.networkTopology.highestTierAllowed: [default]
    fields:
      spec:
        fields:
          jobRetainPolicy: {type: string, choices: [retain, delete]}
          flows:
            type: list
            fields:
              "*":
                fields:
                  name: {type: string, required: true}
                  dependsOn: {fields: {targets: *strings, probe: *any}}
                  patch: {type: any, versions: 1.13.0..}
  JobTemplate:
    api_version: flow.volcano.sh/v1alpha1
    text: {spec: *job-text}
    defaults:
      spec: {queue: default, maxRetry: 3}
      spec.networkTopology: *hard
      spec.tasks.*.partitionPolicy: {minPartitions: 0}
      spec.tasks.*.partitionPolicy.networkTopology: *hard
    unlike_crd: # as for a Job
      spec.networkTopology.highestTierAllowed: [default]
      spec.maxRetry: [minimum]
      spec.minAvailable: [minimum]
      spec.tasks.*.minAvailable: [minimum]
      spec.tasks.*.replicas: [minimum]
      spec.ttlSecondsAfterFinished: [minimum]
    fields: {spec: *job}
other_kinds:
  ColocationConfiguration: {api_version: config.volcano.sh/v1alpha1}
  Command: {api_version: bus.volcano.sh/v1alpha1}
  NodeShard: {api_version: shard.volcano.sh/v1alpha1, cluster_scoped: true}
  Numatopology: {api_version: nodeinfo.volcano.sh/v1alpha1, cluster_scoped: true}
