comparison:
  users_keys: [arguments, plugins]
  quantity_maps: [capability, deserved, minResources, resource]
  same_when_empty: [guarantee]
  unordered: [members]
  sets: [members]
  member_names: [selector.exactMatch.name]
  implied: [arguments, configurations, plugins]
  helm_values: [basic, custom]
  steers_a_tool: [gangplan/extensions, gangplan/shares-nodes]
  known_groups: ['.+\.volcano\.sh']
  installed_names: ['^volcano(-|$)', '(^|-)(agent|sharding|vcjob)(-|$)', '\.volcano\.sh$']
  route_prefixes: [volcano-route-]
  scheduler_sections: [policies, volcano]
  outlined_settings: [actions, tiers]
  retired_groups: [scheduling.incubator.k8s.io]  # The chart still grants on it.
  root_queues: [root]
  node_labels: [volcano.sh/nodegroup-name]

queue_specs:
  root: {reclaimable: false}
