# The values that KAI's Helm chart has, two levels deep. It has no schema, so it passes over any other key.
# A `bool` is one that a template tests with `if`, to which the string "false" is true.
chart_values:
  admission:
    type: map
    fields:
      affinity: &any {type: any}
      cdi: *any
      certSecretName: {type: any, versions: ..0.17.0}
      enabled: {type: any, versions: 0.15.0..}
      gpuFractionRuntimeClassName: {type: any, versions: 0.16.0..}
      gpuPodRuntimeClassName: *any
      image: *any
      name: *any
      podDisruptionBudget: {type: any, versions: 0.16.0..}
      ports: *any
      resources: *any
  binder:
    type: map
    fields:
      affinity: *any
      cdiEnabled: *any
      enabled: {type: any, versions: 0.15.0..}
      image: *any
      name: *any
      plugins: {type: any, versions: 0.15.0..}
      ports: *any
      resourceReservationImage: *any
      resourceReservationPodResources: *any
      resources: *any
      runtimeClassName: *any
  crdupgrader:
    type: map
    fields:
      image: *any
      resources: {type: any, versions: 0.16.0..}
  defaultPriorityClasses:
    type: map
    versions: 0.16.1..
    fields:
      enabled: {type: bool}
  defaultQueue:
    type: map
    fields:
      childName: *any
      childResources: *any
      createDefaultQueue: {type: bool}
      parentName: *any
      parentResources: *any
  defaultShard:
    type: map
    versions: 0.16.0..
    fields:
      enabled: {type: bool}
  global:
    type: map
    fields:
      affinity: *any
      blockNvidiaVisibleDevices: {type: any, versions: 0.16.0..}
      clusterAutoscaling: *any
      fips: {type: any, versions: 0.16.4..}
      gpuSharing: *any
      imagePullPolicy: *any
      imagePullSecrets: *any
      jsonLog: {type: any, versions: 0.15.0..}
      leaderElection: *any
      namespaceLabelSelector: *any
      nodePoolLabelKey: {type: any, versions: 0.16.3..}
      nodeSelector: *any
      podLabelSelector: *any
      podSecurityContext: {type: any, versions: 0.16.0..}
      priorityClassName: {type: any, versions: 0.17.0..}
      registry: *any
      requireDefaultPodAntiAffinityTerm: *any
      resourceReservation: *any
      securityContext: *any
      tag: *any
      tolerations: *any
      vpa: {type: any, versions: 0.14.0..}
  kaiConfig:
    type: map
    versions: 0.17.0..
    fields:
      render: *any
  kaiConfigDeployer:
    type: map
    versions: 0.14.6..0.15.0, 0.15.3..
    fields:
      enabled: {type: any, versions: 0.16.0..}
      image: *any
      resources: *any
  nodescaleadjuster:
    type: map
    fields:
      affinity: *any
      image: *any
      labels: {type: any, versions: 0.16.0..}
      resources: *any
      scalingPodImage: *any
      scalingPodNamespace: *any
  numaPlacementExporter:
    type: map
    versions: 0.16.0..
    fields:
      affinity: *any
      driftResyncInterval: *any
      enabled: *any
      image: *any
      nodeSelector: *any
      podResourcesHostPath: {type: any, versions: 0.17.0..}
      podResourcesSocket: {type: any, versions: 0.17.0..}
      pollInterval: *any
      resources: *any
      sysfsHostPath: {type: any, versions: 0.17.0..}
      tolerations: *any
  openshift: {type: any, versions: 0.17.0..}
  operator:
    type: map
    fields:
      burst: *any
      image: *any
      logLevel: {type: any, versions: 0.15.0..}
      metricsBindAddress: *any
      probeBindAddress: *any
      qps: *any
      replicaCount: *any
      resources: *any
  podgroupcontroller:
    type: map
    fields:
      affinity: *any
      enabled: {type: any, versions: 0.15.0..}
      image: *any
      resources: *any
  podgrouper:
    type: map
    fields:
      affinity: *any
      enabled: {type: any, versions: 0.15.0..}
      genericKartaFallback: {type: any, versions: 0.17.0..}
      image: *any
      podDisruptionBudget: {type: any, versions: 0.17.0..}
      queueLabelKey: {type: any, default: kai.scheduler/queue, versions: 0.16.0..} # declared before, and not read
      resources: *any
  postCleanup:
    type: map
    fields:
      enabled: *any
      image: *any
      resources: {type: any, versions: 0.16.0..}
      serviceAccountName: *any
  prometheus:
    type: map
    versions: 0.15.0..
    fields:
      enabled: {type: bool}
      externalPrometheusUrl: *any
  queuecontroller:
    type: map
    fields:
      affinity: *any
      certSecretName: {type: any, versions: ..0.17.0}
      enabled: {type: any, versions: 0.15.0..}
      image: *any
      resources: *any
  scheduler:
    type: map
    fields:
      actions: {type: map}
      affinity: *any
      args: {type: map, versions: 0.15.0..}
      enabled: {type: any, versions: 0.15.0..}
      goMemLimit: {type: any, versions: 0.17.0..}
      goMemLimitRatio: {type: any, versions: 0.17.0..}
      image: *any
      placementStrategy: {type: string}
      plugins: {type: map}
      podDisruptionBudget: {type: any, versions: 0.17.0..}
      ports: *any
      resources: *any
      scenarioSearchBudgets: {type: map, versions: 0.16.0..}
  topologyMigration:
    type: map
    fields:
      enabled: *any
      image: *any
      resources: {type: any, versions: 0.16.0..}
