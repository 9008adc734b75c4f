# How Queues and HyperNodes are admitted and read.
traits:
  root-capability:
    versions: 1.13.0..
    about: Hierarchical capacity reads the capability and deserved amounts that are set on root.
