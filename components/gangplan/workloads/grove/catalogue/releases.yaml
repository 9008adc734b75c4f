name: Grove
title: Grove
repository: ai-dynamo/grove
is_operator: true
releases: [v0.1.0]
prerelease: -alpha.11
gang_scheduler: null
signs:
  words: [grove.io/, grove-charts, topologyawarescheduling]
  api_groups: [grove.io]
  keys: [topologyAwareScheduling]
  chart: grove-charts
  images: ['(^|/)grove-operator$']
kinds:
  ClusterTopologyBinding: {api_version: grove.io/v1alpha1, cluster_scoped: true}
  PodCliqueSet:
    api_version: grove.io/v1alpha1
    immutable:
      - spec.template.topologyConstraint
      - spec.template.cliques.*.topologyConstraint
      - spec.template.cliques.*.spec.minAvailable
      - spec.template.cliques.*.spec.podSpec.schedulerName
      - spec.template.podCliqueScalingGroups.*.cliqueNames
      - spec.template.podCliqueScalingGroups.*.minAvailable
      - spec.template.podCliqueScalingGroups.*.topologyConstraint
    defaults:
      spec: {replicas: 0}
      spec.template.podCliqueScalingGroups.*: {replicas: 1, minAvailable: 1}
