# The last two lead from a pod to its PodCliqueSet.
also_listed: [grove.io/ClusterTopologyBinding, grove.io/PodClique, grove.io/PodCliqueScalingGroup]
