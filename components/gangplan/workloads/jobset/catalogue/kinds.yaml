# From its CRD. Only the fields that size and order a gang, and those beside them, are listed.
crd_groups: [jobset.x-k8s.io]
kinds:
  JobSet:
    api_version: jobset.x-k8s.io/v1alpha2
    defaults:
      spec:
        network: &network {enableDNSHostnames: true, publishNotReadyAddresses: true}
        startupPolicy: {startupPolicyOrder: AnyOrder}
        successPolicy: {operator: All}
      spec.network: *network
      spec.failurePolicy: {restartStrategy: Recreate}
      spec.volumeClaimPolicies.*.retentionPolicy: {whenDeleted: Delete}
      spec.replicatedJobs.*.template.spec.template.spec: {restartPolicy: OnFailure}
      spec.replicatedJobs.*: {replicas: 1, groupName: default}
      spec.replicatedJobs.*.template.spec: {completionMode: Indexed}
    text:
      spec: {replicatedJobs: {name: text, groupName: text, template: {metadata: metadata, spec: {template: pod-template}}}}
    fields:
      spec:
        fields:
          "*": &any {type: any}
          startupPolicy:
            fields:
              startupPolicyOrder: {type: string, required: true, choices: [AnyOrder, InOrder]}
          replicatedJobs:
            type: list
            fields:
              "*":
                fields:
                  name: {type: string, required: true}
                  groupName: {type: string}
                  replicas: &int {type: int}
                  dependsOn:
                    type: list
                    fields:
                      "*":
                        fields:
                          name: {type: string, required: true}
                          status: {type: string, required: true, choices: [Ready, Complete]}
                  template:
                    required: true
                    fields:
                      metadata: *any
                      spec: {fields: {"*": *any, parallelism: *int, completions: *int}}
