kinds:
  PriorityClass:
    api_version: scheduling.k8s.io/v1
    in_spec: true
    cluster_scoped: true
    immutable: [value, preemptionPolicy]
    defaults:
      "": {value: 0, description: "", globalDefault: false, preemptionPolicy: PreemptLowerPriority}
    fields:
      value: {type: int}
      description: {type: string}
      globalDefault: {type: bool}
      preemptionPolicy: {type: string, choices: [PreemptLowerPriority, Never]}
other_kinds:
  ClusterRole: {api_version: rbac.authorization.k8s.io/v1, cluster_scoped: true}
  RoleBinding: &binding
    api_version: rbac.authorization.k8s.io/v1
    defaults: {subjects.*: {apiGroup: ""}}
    text: {roleRef: named, subjects: reference}
  ClusterRoleBinding: {<<: *binding, cluster_scoped: true}
  ConfigMap: {api_version: v1, text: {data: texts, binaryData: texts}}
  CronJob:
    api_version: batch/v1
    removed_in: {batch/v1beta1: v1.25, batch/v2alpha1: v1.21}
    text: {spec: {jobTemplate: {apiVersion: text, metadata: metadata, spec: workload}}}
  DaemonSet: &workload {api_version: apps/v1, text: {spec: workload}}
  Deployment:
    <<: *workload
    removed_in: {apps/v1beta1: v1.16, apps/v1beta2: v1.16, extensions/v1beta1: v1.16}
    immutable: [spec.selector]
    defaults:
      spec: {replicas: 1, progressDeadlineSeconds: 600, revisionHistoryLimit: 10, strategy: {}}
      spec.strategy: {type: RollingUpdate, rollingUpdate: {}}
      spec.strategy.rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}
  Job:
    api_version: batch/v1
    defaults:
      spec: {backoffLimit: 6, parallelism: 1, completionMode: NonIndexed, suspend: false}
    text: {spec: workload}
  MutatingAdmissionPolicy: &policy
    api_version: admissionregistration.k8s.io/v1
    defaults:
      spec: {failurePolicy: Fail}
      spec.matchConstraints: {matchPolicy: Equivalent, namespaceSelector: {}, objectSelector: {}}
      spec.matchConstraints.resourceRules.*: {scope: "*"}
  NetworkPolicy:
    api_version: networking.k8s.io/v1
    text: {spec: {podSelector: selector, egress: {to: peer}, ingress: {from: peer}}}
  PersistentVolumeClaim: {api_version: v1, text: {spec: claim}}
  Pod: {api_version: v1, text: {spec: pod}}
  PodDisruptionBudget: {api_version: policy/v1, text: {spec: {selector: selector}}}
  PodTemplate: {api_version: v1, text: {template: pod-template}}
  ReplicaSet: *workload
  Secret:
    api_version: v1
    defaults: {"": {type: Opaque}}
    text: {data: texts, stringData: texts}
  Service:
    api_version: v1
    defaults:
      spec: {type: ClusterIP, sessionAffinity: None, internalTrafficPolicy: Cluster}
      spec.ports.*: {protocol: TCP}
    text: service
  StatefulSet: {<<: *workload, removed_in: {apps/v1beta1: v1.16, apps/v1beta2: v1.16}}
  ValidatingAdmissionPolicy: *policy
