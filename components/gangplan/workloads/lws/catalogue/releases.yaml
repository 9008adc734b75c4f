name: LWS
title: LeaderWorkerSet
repository: kubernetes-sigs/lws
is_operator: true
releases: [v0.7.0, v0.8.0, v0.9.0, v0.10.0]
gang_scheduler:
  about: The controller's gangSchedulingManagement.schedulerProvider.
traits:
  annotated-stateful-sets:
    versions: 0.10.0..
    about: The set's annotations are copied to its StatefulSets.
signs:
  words: [leaderworkerset, config.lws.x-k8s.io, gangschedulingmanagement]
  api_groups: [leaderworkerset.x-k8s.io]
  conf_keys: [controller_manager_config.yaml]
  chart: lws
  images: ['(^|/)lws/lws$']
