config:
  kubernetes:context: gpu-prod
