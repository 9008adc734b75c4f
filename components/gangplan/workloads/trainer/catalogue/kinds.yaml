# From its CRDs. Only the fields that bear on scheduling, and those beside them, are listed.
crd_groups: [trainer.kubeflow.org]
kinds:
  TrainJob:
    api_version: trainer.kubeflow.org/v1alpha1
    defaults:
      spec: {suspend: false, managedBy: trainer.kubeflow.org/trainjob-controller}
      spec.initializer.dataset.secretRef: {name: ""}
      spec.initializer.model.secretRef: {name: ""}
      spec.runtimeRef: {apiGroup: trainer.kubeflow.org, kind: ClusterTrainingRuntime}
    text:
      spec:
        runtimeRef: named
        trainer: {image: text, command: text, args: text, env: variable, resourcesPerNode: resources}
        runtimePatches:
          trainingRuntimeSpec:
            template: &job-set-text
              metadata: metadata
              spec: {replicatedJobs: {name: text, template: {metadata: metadata, spec: {template: pod-template}}}}
    fields:
      spec:
        fields:
          runtimeRef: {required: true, fields: {name: {type: string, required: true}, kind: &text {type: string}, apiGroup: *text}}
          initializer: &any {type: any}
          suspend: {type: bool}
          managedBy: *text
          activeDeadlineSeconds: {type: any, versions: 2.2.0..}
          labels: &removed {type: any, versions: ..2.2.0}
          annotations: *removed
          podTemplateOverrides: *removed
          trainer:
            fields:
              image: *any
              command: *any
              args: *any
              env: *any
              numNodes: &int {type: int}
              numProcPerNode: *any
              resourcesPerNode:
                fields: {limits: &amounts {fields: {"*": {type: quantity}}}, requests: *amounts, claims: *any}
          runtimePatches:
            type: list
            versions: 2.2.0..
            fields:
              "*":
                fields:
                  manager: {type: string, required: true}
                  time: *any
                  trainingRuntimeSpec:
                    fields:
                      template:
                        fields:
                          metadata: *any
                          spec:
                            fields:
                              replicatedJobs:
                                type: list
                                fields:
                                  "*":
                                    fields:
                                      name: {type: string, required: true}
                                      template:
                                        fields:
                                          metadata: *any
                                          spec:
                                            fields:
                                              template:
                                                fields:
                                                  metadata: *any
                                                  spec:
                                                    fields:
                                                      affinity: *any
                                                      containers: *any
                                                      imagePullSecrets: *any
                                                      initContainers: *any
                                                      nodeSelector: *any
                                                      schedulingGates: *any
                                                      securityContext: *any
                                                      serviceAccountName: *any
                                                      terminationGracePeriodSeconds: *any
                                                      tolerations: *any
                                                      volumes: *any
  TrainingRuntime: &runtime
    api_version: trainer.kubeflow.org/v1alpha1
    defaults:
      spec.mlPolicy: {numNodes: 1}
      spec.mlPolicy.flux: {numProcPerNode: 1}
      spec.mlPolicy.mpi:
        {mpiImplementation: OpenMPI, numProcPerNode: 1, runLauncherAsNode: false, sshAuthMountPath: /root/.ssh}
      spec.podGroupPolicy.coscheduling: {scheduleTimeoutSeconds: 60}
      spec.template.spec.failurePolicy: {restartStrategy: Recreate}
      spec.template.spec.volumeClaimPolicies.*.retentionPolicy: {whenDeleted: Delete}
      spec.podGroupPolicy.volcano.networkTopology: {mode: hard, highestTierAllowed: 1}
      spec.template.spec.replicatedJobs.*: {replicas: 1, groupName: default}
    text: {spec: {template: *job-set-text}}
    fields:
      spec:
        fields:
          mlPolicy: {fields: {"*": *any, numNodes: *int}}
          podGroupPolicy:
            fields:
              coscheduling: *any
              volcano:
                fields:
                  networkTopology:
                    fields: {mode: {type: string, choices: [hard, soft]}, highestTierAllowed: *int}
          template:
            fields:
              metadata: *any
              spec:
                fields:
                  coordinator: *any
                  failurePolicy: *any
                  managedBy: *any
                  network: *any
                  replicatedJobs: *any
                  startupPolicy: *any
                  successPolicy: *any
                  suspend: *any
                  ttlSecondsAfterFinished: *any
                  volumeClaimPolicies: *any
  ClusterTrainingRuntime: {<<: *runtime, cluster_scoped: true}
