signs:
  words: [volcano, vc-scheduler]
  api_groups: [volcano.sh]
  keys: [scheduler_config_override]
  conf_keys: [volcano-scheduler.conf, volcano-controller.conf]
  chart: volcano
  images: ['vc-scheduler$', 'vc-(controller|webhook)-manager$']
  deployments: [volcano]
  annotations: ['volcano\.sh/', 'scheduling\.k8s\.io/']
  conf_files: ['volcano-scheduler[^/]*\.conf\Z']
