kinds:
  RayCluster: &ray {api_version: ray.io/v1, also_served: [ray.io/v1alpha1]}
  RayJob: *ray
  RayService: *ray
  RayCronJob: {api_version: ray.io/v1}
