comparison:
  users_keys: [rayStartParams]
  same_when_empty: [rayStartParams, scaleStrategy]
  item_names: [groupName]
  unordered_by_name: [workerGroupSpecs]
  implied: [workerGroupSpecs]
  free_text: [entrypoint, runtimeEnvYAML, serveConfigV2]
  known_groups: ['ray\.io']
  installed_names: ['^kuberay(-|$)', '\.ray\.io$']

short_names: {headGroupSpec: head}
