config:
  kubernetes:context: gpu-staging
