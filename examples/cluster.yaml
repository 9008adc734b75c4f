# The spec of the made-up cluster in busy-cluster.yaml.
apiVersion: gangplan/v1
volcano:
  version: v1.15.1
  scheduler: {managedBy: chart}
nodes:
  r1: {count: 3, labels: {rack: r1}, allocatable: {cpu: 96, memory: 1Ti, nvidia.com/gpu: 8}}
  r2: {count: 3, labels: {rack: r2}, allocatable: {cpu: 96, memory: 1Ti, nvidia.com/gpu: 8}}
topologies:
  fabric: {levels: [rack]}
queues:
  training: {deserved: {nvidia.com/gpu: 32}, limit: {nvidia.com/gpu: 48}}
  research: {deserved: {nvidia.com/gpu: 16}, limit: {nvidia.com/gpu: 32}}
