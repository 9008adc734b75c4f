# yaml-language-server: $schema=../gangplan.schema.json
apiVersion: gangplan/v1

volcano:
  version: v1.15.1 # the version that the cluster runs
  # Volcano's scheduler is left as it is. To have its configuration derived from this spec, add the line below,
  # and give Volcano's chart what `gangplan render --format values` prints.
  # scheduler: {managedBy: chart}

# With a list of the nodes, gangplan also checks what can fit: kubectl get nodes -o yaml > stacks/nodes.yaml
# nodes: nodes.yaml

queues:
  training:
    weight: 3
    limit: {nvidia.com/gpu: 64}
  research:
    weight: 1
    limit: {nvidia.com/gpu: 16}
