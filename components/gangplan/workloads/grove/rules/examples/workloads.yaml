pod-clique-set-refused:
  fails: |
    apiVersion: grove.io/v1alpha1
    kind: PodCliqueSet
    metadata: {name: serve}
    spec:
      replicas: 1
      template:
        topologyConstraint: {topologyName: fabric, pack: {required: rack}}
        cliques:
          - name: worker
            spec:
              roleName: worker
              replicas: 4
              podSpec:
                schedulerName: volcano
                containers: [{name: main, image: app}]
  line: 7
  says: [no topologyConstraint on Volcano, use KAI]
  passes: |
    apiVersion: grove.io/v1alpha1
    kind: PodCliqueSet
    metadata: {name: serve}
    spec:
      replicas: 1
      template:
        topologyConstraint: {topologyName: fabric, pack: {required: rack}}
        cliques:
          - name: worker
            spec:
              roleName: worker
              replicas: 4
              podSpec:
                schedulerName: kai-scheduler
                containers: [{name: main, image: app}]
