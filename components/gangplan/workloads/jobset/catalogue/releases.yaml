name: JobSet
title: JobSet
repository: kubernetes-sigs/jobset
releases: [v0.10.1, v0.11.1, v0.12.0]
is_operator: true
gang_scheduler: null
signs:
  words: [jobset.x-k8s.io/]
  api_groups: [jobset.x-k8s.io]
  images: ['jobset/jobset$']
comparison:
  known_groups: ['jobset\.x-k8s\.io']
