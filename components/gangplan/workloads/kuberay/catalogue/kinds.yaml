# KubeRay's kinds, from its CRDs. Only the fields that size a gang, and those beside them, are listed.
crd_groups: [ray.io]
kinds:
  RayCluster:
    api_version: ray.io/v1
    in_spec: true
    also_served: [ray.io/v1alpha1]
    defaults:
      spec: &cluster-defaults {enableInTreeAutoscaling: false, suspend: false}
      spec.headGroupSpec.headService.spec.ports.*: &port-defaults {protocol: TCP}
      spec.networkPolicy: &network-defaults {mode: DenyAll}
      spec.workerGroupSpecs.*: &group-defaults
        {numOfHosts: 1, replicas: 0, minReplicas: 0, maxReplicas: 2147483647, priority: 0, suspend: false}
    text:
      spec: &cluster-text
        rayVersion: text
        authOptions: {secretName: text}
        autoscalerOptions: container
        gcsFaultToleranceOptions:
          redisPassword: variable
          redisUsername: variable
          storage: {claimName: text, storageClassName: text, subPath: text}
        headGroupSpec: &group-text
          groupName: text
          headService: service
          ingressOptions: {path: text, tls: {secretName: text}}
          labels: texts
          rayStartParams: texts
          resources: texts
          template: pod-template
        headServiceAnnotations: texts
        historyServerOptions: {collectorOptions: container}
        networkPolicy: {"*": {groupName: text, egressRules: {to: peer}, ingressRules: {from: peer}}}
        workerGroupSpecs: *group-text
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
                  groupName: {type: string, required: true}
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
    defaults:
      spec: &job-defaults
        backoffLimit: 0
        submissionMode: K8sJobMode
        ttlSecondsAfterFinished: 0
        shutdownAfterJobFinishes: false
        suspend: false
      spec.deletionStrategy.deletionRules.*.condition: &deletion-defaults {ttlSeconds: 0}
      spec.rayClusterSpec: *cluster-defaults
      spec.rayClusterSpec.headGroupSpec.headService.spec.ports.*: *port-defaults
      spec.rayClusterSpec.networkPolicy: *network-defaults
      spec.rayClusterSpec.workerGroupSpecs.*: *group-defaults
    text:
      spec: &job-text
        entrypoint: text
        jobId: text
        metadata: texts
        rayClusterSpec: *cluster-text
        submitterPodTemplate: pod-template
    fields:
      spec: &job {fields: {"*": *any, rayClusterSpec: *cluster}}
  RayService:
    api_version: ray.io/v1
    in_spec: true
    also_served: [ray.io/v1alpha1]
    defaults:
      spec.rayClusterConfig: *cluster-defaults
      spec.rayClusterConfig.headGroupSpec.headService.spec.ports.*: *port-defaults
      spec.rayClusterConfig.networkPolicy: *network-defaults
      spec.rayClusterConfig.workerGroupSpecs.*: *group-defaults
      spec.serveService.spec.ports.*: *port-defaults
      spec.upgradeStrategy.clusterUpgradeOptions: {maxSurgePercent: 100}
    text: {spec: {rayClusterConfig: *cluster-text, serveService: service}}
    fields:
      spec: {fields: {"*": *any, rayClusterConfig: {<<: *cluster, required: true}}}
  RayCronJob:
    api_version: ray.io/v1
    in_spec: true
    defaults:
      spec.jobTemplate: *job-defaults
      spec.jobTemplate.deletionStrategy.deletionRules.*.condition: *deletion-defaults
      spec.jobTemplate.rayClusterSpec: *cluster-defaults
      spec.jobTemplate.rayClusterSpec.headGroupSpec.headService.spec.ports.*: *port-defaults
      spec.jobTemplate.rayClusterSpec.networkPolicy: *network-defaults
      spec.jobTemplate.rayClusterSpec.workerGroupSpecs.*: *group-defaults
    text: {spec: {jobTemplate: *job-text}}
    unlike_crd:
      spec.jobTemplate: [required] # ray-spec-rejected checks it
    fields:
      spec: {fields: {"*": *any, jobTemplate: *job}}
