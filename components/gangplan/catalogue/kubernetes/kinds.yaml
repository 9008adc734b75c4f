kinds:
  PriorityClass:
    api_version: scheduling.k8s.io/v1
    fields:
      value: {type: int}
      description: {type: string}
      globalDefault: {type: bool}
      preemptionPolicy: {type: string, choices: [PreemptLowerPriority, Never]}
