traits:
  job-gangs:
    versions: 0.14.1..
    about: The pods of a Kubernetes Job share a PodGroup, whose size an annotation can set.
  strict-subgroup-names:
    versions: 0.15.0..
    about: A subgroup's name must be a DNS label.
  eviction-delays:
    versions: 0.17.0..
    about: Annotations set a PodGroup's preemptionDelay and stalenessGracePeriod.
