config:
  kubernetes:context: gpu-dev
