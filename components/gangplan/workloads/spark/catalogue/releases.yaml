name: Spark operator
title: Spark operator
repository: kubeflow/spark-operator
releases: [v2.5.2]
is_operator: true
signs:
  words: [sparkoperator.k8s.io/, spark-operator]
  chart: spark-operator
  images: ['spark-operator(/controller)?$']
  deployments: [spark-operator]
