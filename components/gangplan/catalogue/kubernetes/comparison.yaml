# What a comparison must know beyond the objects themselves. Each product may add to each list.
comparison:
  # Fields, by their key at any depth.
  users_keys: [args, binaryData, data, matchLabels, nodeSelector]  # What these hold is compared as it is written.
  quantity_maps: [hard, limits, overhead, requests]
  # As are maps of quantities. Elsewhere it can say something: an empty selector matches all, and a missing one nothing.
  same_when_empty: [affinity, annotations, data, labels, matchLabels, metadata, nodeSelector, resources, securityContext, spec]
  unordered: [add, drop, matchExpressions, nodeSelectorTerms, subjects, tolerations, values]
  item_names: [name]  # What tells the items of a list apart.
  unordered_by_name: [claims, env, imagePullSecrets, ports, resourceClaims, subjects, volumeMounts, volumes]
  sets: [rules, subjects, tolerations]  # Told as what they gain and lose.
  member_names: []  # The dotted path of what a member of such a set goes by.
  implied: [metadata, spec, template]  # Left out when a path is put in words.
  helm_values: [values, valuesObject]  # In a kind that gangplan does not know. There a null removes a default.
  free_text: [args, binaryData, command, env]  # Any word of it may be a secret.

  # The prefixes of labels and annotations.
  bookkeeping:  # Tools keep track of an object by these. They mean nothing to a scheduler.
    - app.kubernetes.io/instance
    - app.kubernetes.io/managed-by
    - applyset.kubernetes.io/
    - argocd.argoproj.io/
    - config.kubernetes.io/
    - deployment.kubernetes.io/
    - fluxcd.io/
    - gangplan/
    - helm.sh/
    - helm.toolkit.fluxcd.io/
    - ignore.gangplan/
    - kubectl.kubernetes.io/last-applied-configuration
    - kubectl.kubernetes.io/restartedAt
    - kubernetes.io/change-cause
    - kubernetes.io/metadata.name
    - kustomize.toolkit.fluxcd.io/
    - meta.helm.sh/
    - pulumi.com/
  steers_a_tool:  # The bookkeeping that an author chooses.
    - argocd.argoproj.io/compare-options
    - argocd.argoproj.io/hook
    - argocd.argoproj.io/sync-
    - config.kubernetes.io/depends-on
    - config.kubernetes.io/local-config
    - helm.sh/hook
    - helm.sh/resource-policy
    - helm.toolkit.fluxcd.io/driftDetection
    - kustomize.toolkit.fluxcd.io/force
    - kustomize.toolkit.fluxcd.io/prune
    - kustomize.toolkit.fluxcd.io/reconcile
    - kustomize.toolkit.fluxcd.io/ssa
    - kustomize.toolkit.fluxcd.io/substitute

  # Regular expressions.
  known_groups: []  # The API groups, besides the built-in ones, whose fields the lists above describe.
  installed_names: ['(^|-)(admission|controllers?|scheduler)(-|$)']  # Of the objects that an installation brings.

  route_prefixes: []  # Of the admission policies that a spec makes, which are no part of an installation.
  scheduler_sections: []  # Those of a spec that become a scheduler's own objects.
  outlined_settings: []  # What is told of a new configuration.
  retired_groups: []  # API groups that no release serves, so that a grant on them means nothing.
  root_queues: []  # The scheduler itself keeps these up.
  node_labels: []  # They count even where a spec's nodes lack them.

short_names: {labels: label, annotations: annotation}
