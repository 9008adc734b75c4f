"""Rules about workloads: Ray objects, Volcano Jobs, PodGroups and pods."""
