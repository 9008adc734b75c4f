# KubeRay's kinds, from its CRDs. Only the fields that size a gang, and those beside them, are listed.
kinds:
  RayCluster:
    api_version: ray.io/v1
    in_spec: true
    also_served: [ray.io/v1alpha1]
    fields:
      spec: &cluster
        fields:
          "*": &any {type: any}
          enableInTreeAutoscaling: &bool {type: bool}
          workerGroupSpecs:
            type: list
            fields:
              "*":
                fields:
                  groupName: {type: string}
                  replicas: &int {type: int}
                  minReplicas: *int
                  maxReplicas: *int
                  numOfHosts: *int
                  suspend: *bool
                  idleTimeoutSeconds: *int
                  priority: {type: int, versions: 1.7.0..}
                  resources: {type: any, versions: 1.5.0..}
                  labels: {type: any, versions: 1.5.0..}
                  rayStartParams: *any
                  scaleStrategy: *any
                  template: *any
  RayJob:
    api_version: ray.io/v1
    in_spec: true
    also_served: [ray.io/v1alpha1]
    fields:
      spec: &job {fields: {"*": *any, rayClusterSpec: *cluster}}
  RayService:
    api_version: ray.io/v1
    in_spec: true
    also_served: [ray.io/v1alpha1]
    fields:
      spec: {fields: {"*": *any, rayClusterConfig: *cluster}}
  RayCronJob:
    api_version: ray.io/v1
    in_spec: true
    fields:
      spec: {fields: {"*": *any, jobTemplate: *job}}
