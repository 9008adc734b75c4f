signs:
  words: [kai.scheduler, kai-scheduler, scheduling.run.ai]
  api_groups: [kai.scheduler, run.ai]
  chart: kai-scheduler
  chart_image: global
  images: ['kai-scheduler[/-]scheduler$', 'kai-scheduler([/-][\w-]+)?$']
  deployments: ['\bkai\b']
  annotations: ['kai\.scheduler/', '^gpu-', '^pod-group']
