kinds:
  PriorityClass:
    api_version: scheduling.k8s.io/v1
    in_spec: true
    cluster_scoped: true
    immutable: [value, preemptionPolicy]
    fields:
      value: {type: int}
      description: {type: string}
      globalDefault: {type: bool}
      preemptionPolicy: {type: string, choices: [PreemptLowerPriority, Never]}
other_kinds:
  ClusterRole: {api_version: rbac.authorization.k8s.io/v1, cluster_scoped: true}
  ClusterRoleBinding: {api_version: rbac.authorization.k8s.io/v1, cluster_scoped: true}
  Deployment: {api_version: apps/v1, immutable: [spec.selector]}
