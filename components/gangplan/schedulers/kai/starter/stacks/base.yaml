# yaml-language-server: $schema=../gangplan.schema.json
apiVersion: gangplan/v1

kai:
  version: v0.17.0 # the version that the cluster runs
  # To set some nodes apart with a scheduler of their own, label them kai.scheduler/node-pool=serving,
  # add the line below, and give a queue `pool: serving`.
  # pools: {serving: {placementStrategy: spread}}

# With a list of the nodes, gangplan also checks what can fit: kubectl get nodes -o yaml > stacks/nodes.yaml
# nodes: nodes.yaml

queues:
  training:
    deserved: {nvidia.com/gpu: 48} # its quota, which it can take back from others
    limit: {nvidia.com/gpu: 64}
    weight: 3 # its part of what is left over
  research:
    deserved: {nvidia.com/gpu: 8}
    limit: {nvidia.com/gpu: 16}
    weight: 1
