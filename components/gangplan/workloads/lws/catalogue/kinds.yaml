# From the CRD and the webhook. Only the fields that size a gang, and those beside them, are listed.
kinds:
  LeaderWorkerSet:
    api_version: leaderworkerset.x-k8s.io/v1
    defaults:
      spec: {replicas: 1, startupPolicy: LeaderCreated}
      spec.leaderWorkerTemplate: {size: 1, restartPolicy: RecreateGroupOnPodRestart}
      spec.leaderWorkerTemplate.subGroupPolicy: {subGroupPolicyType: LeaderWorker}
      spec.networkConfig: {subdomainPolicy: Shared}
      spec.rolloutStrategy: {type: RollingUpdate}
      spec.rolloutStrategy.rollingUpdateConfiguration: {maxSurge: 0, maxUnavailable: 1, partition: 0}
    text:
      spec:
        leaderWorkerTemplate: {leaderTemplate: pod-template, workerTemplate: pod-template}
    fields:
      spec:
        fields:
          replicas: {type: int, minimum: 0, maximum: 1000000}
          startupPolicy: {type: string, choices: [LeaderCreated, LeaderReady]}
          networkConfig: &any {type: any}
          rolloutStrategy: *any
          leaderWorkerTemplate:
            required: true
            fields:
              size: &int {type: int}
              leaderTemplate: *any
              workerTemplate: {type: any, required: true}
              restartPolicy: *any
              volumeClaimTemplates: *any
              persistentVolumeClaimRetentionPolicy: *any
              subGroupPolicy:
                fields:
                  subGroupSize: *int
                  subGroupPolicyType: {type: string, choices: [LeaderWorker, LeaderExcluded]}
