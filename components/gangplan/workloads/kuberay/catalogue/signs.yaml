signs:
  words: [ray.io/, kuberay]
  api_groups: [ray.io]
  expanded_fields: [entrypoint, rayStartParams, runtimeEnvYAML, serveConfigV2]
  chart: kuberay-operator
  workload_charts: [ray-cluster]
  images: ['kuberay[/-]operator$']
  deployments: [kuberay]
  annotations: ['ray\.io/']
