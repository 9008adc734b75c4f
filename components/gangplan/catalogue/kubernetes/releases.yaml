name: Kubernetes
title: Kubernetes
repository: kubernetes/kubernetes
releases: []
traits:
  mutating-policy-v1alpha1: {versions: 1.32.0..1.34.0}
  mutating-policy-v1beta1: {versions: 1.34.0..1.36.0}
  mutating-policy-v1: {versions: 1.36.0..}
  validating-policy: {versions: 1.30.0..}
priority_classes: {system-cluster-critical: 2000000000, system-node-critical: 2000001000}
resources:
  gpus: [nvidia.com/gpu, amd.com/gpu]
  # Extended resources that nodes advertise, but that are not worth packing.
  not-accelerators:
    - deviceclass/
    - devices.kubevirt.io/
    - macvtap.network.kubevirt.io/
    - networking.gke.io
    - nvidia.com/hostdev
    - nvidia.com/mlnxnics
    - rdma/
    - smarter-devices/
    - vpc.amazonaws.com/
autoscaler_labels:
  - cloud.google.com/gke-nodepool
  - eks.amazonaws.com/nodegroup
  - karpenter.sh/nodepool
  - kubernetes.azure.com/agentpool
