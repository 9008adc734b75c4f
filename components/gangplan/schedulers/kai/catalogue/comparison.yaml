comparison:
  unordered_by_name: [subGroups]
  known_groups: ['scheduling\.run\.ai', 'kai\.scheduler']
  installed_names: ['^kai(-|$)', '^queuecontroller$', '\.(run\.ai|kai\.scheduler)$']

short_names: {parentQueue: parent}

queue_specs:
  default-parent-queue:
    resources: &shares
      cpu: {quota: 0, limit: -1, overQuotaWeight: 1}
      gpu: {quota: 0, limit: -1, overQuotaWeight: 1}
      memory: {quota: 0, limit: -1, overQuotaWeight: 1}
  default-queue: {parentQueue: default-parent-queue, resources: *shares}
