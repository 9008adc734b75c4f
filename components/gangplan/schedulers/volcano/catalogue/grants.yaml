# What Volcano's chart grants its scheduler.
grants:
  - {group: "", resources: [pods], verbs: [get, list, watch, patch, delete]}
  - {group: "", resources: [pods/status], verbs: [update]}
  - {group: "", resources: [pods/binding], verbs: [create]}
  - {group: "", resources: [events], verbs: [list, watch, create, update, patch]}
  - {group: "", resources: [nodes], verbs: [get, list, watch, update, patch]}
  - {group: "", resources: [persistentvolumeclaims, persistentvolumes], verbs: [list, watch, update]}
  - {group: "", resources: [namespaces, services, replicationcontrollers], verbs: [get, list, watch]}
  - {group: "", resources: [resourcequotas], verbs: [list, watch]}
  - {group: "", resources: [configmaps], verbs: [get, create, update, delete]}
  - {group: "", resources: [configmaps], verbs: [list, watch], versions: 1.14.0..}
  - {group: apps, resources: [daemonsets, replicasets, statefulsets], verbs: [get, list, watch]}
  - {group: policy, resources: [poddisruptionbudgets], verbs: [list, watch]}
  - group: storage.k8s.io
    resources: [storageclasses, csinodes, csidrivers, csistoragecapacities]
    verbs: [list, watch]
  - {group: storage.k8s.io, resources: [volumeattachments], verbs: [list, watch], versions: 1.12.3..}
  - {group: scheduling.k8s.io, resources: [priorityclasses], verbs: [get, list, watch]}
  - {group: coordination.k8s.io, resources: [leases], verbs: [get, watch, create, update]}
  - {group: apiextensions.k8s.io, resources: [customresourcedefinitions], verbs: [get, list, watch, create, delete]}
  - {group: batch.volcano.sh, resources: [jobs], verbs: [get, list, watch, update, delete]}
  - {group: batch.volcano.sh, resources: [jobs/status], verbs: [update, patch]}
  - {group: scheduling.volcano.sh, resources: [queues], verbs: [get, list, watch, create, update, delete]}
  - {group: scheduling.volcano.sh, resources: [queues/status], verbs: [patch], versions: ..1.12.1}
  - {group: scheduling.volcano.sh, resources: [queues/status], verbs: [update], versions: 1.12.1..}
  - {group: scheduling.volcano.sh, resources: [podgroups], verbs: [list, watch, update]}
  - {group: nodeinfo.volcano.sh, resources: [numatopologies], verbs: [get, list, watch, delete]}
  - {group: topology.volcano.sh, resources: [hypernodes, hypernodes/status], verbs: [get, list, watch]}
  - {group: resource.k8s.io, resources: [resourceclaims], verbs: [get, list, watch, create, update, patch]}
  - {group: resource.k8s.io, resources: [resourceclaims/status], verbs: [update]}
  - {group: resource.k8s.io, resources: [resourceclaims/binding], verbs: [update, patch], versions: 1.15.0..}
  - {group: resource.k8s.io, resources: [deviceclasses, resourceslices], verbs: [get, list, watch, create]}
  - {group: resource.k8s.io, resources: [devicetaintrules], verbs: [get, list, watch], versions: 1.13.0..}
  - {group: shard.volcano.sh, resources: [nodeshards], verbs: [get, list, watch], versions: 1.14.0..}
  - {group: shard.volcano.sh, resources: [nodeshards/status], verbs: [update], versions: 1.14.0..}
