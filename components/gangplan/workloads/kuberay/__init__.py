"""KubeRay's kinds: RayCluster, RayJob, RayService and RayCronJob."""
