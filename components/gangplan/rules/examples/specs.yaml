# `files` are the other files that an example names.

unknown-key:
  fails: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1}
    queues:
      research: {limits: {nvidia.com/gpu: 8}}
  line: 4
  says: [queues.research, no key limits, "did you mean limit?"]
  passes: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1}
    queues:
      research: {limit: {nvidia.com/gpu: 8}}

missing-key:
  fails: |
    apiVersion: gangplan/v1
    volcano: {namespace: volcano-system}
  line: 2
  says: [volcano needs, add version]
  passes: |
    apiVersion: gangplan/v1
    volcano: {namespace: volcano-system, version: v1.15.1}

invalid-value:
  fails: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1}
    queues:
      research: {limit: {memory: 512GB}}
  line: 4
  says: [queues.research.limit.memory, 512GB, 512Gi]
  passes: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1}
    queues:
      research: {limit: {memory: 512Gi}}

unreadable-file:
  files: &base
    base.yaml: |
      apiVersion: gangplan/v1
      volcano: {version: v1.15.1}
      queues:
        research: {}
  fails: |
    extends: bases.yaml
  line: 1
  says: [bases.yaml, No such file]
  passes: |
    extends: base.yaml

nothing-to-remove:
  files: *base
  fails: |
    extends: base.yaml
    queues:
      reserch: null
  line: 3
  says: [the base has no reserch, "did you mean research?"]
  passes: |
    extends: base.yaml
    queues:
      research: null

blank-removes:
  files: *base
  fails: |
    extends: base.yaml
    queues:
      # serving: {}
  line: 2
  says: [the base's queues is removed, "queues: null"]
  passes: |
    extends: base.yaml
    queues:
      serving: {}

unknown-reference:
  fails: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1}
    queues:
      research: {parent: ml}
  line: 4
  says: [queues.research.parent, define queues.ml, "external: true"]
  passes: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1}
    queues:
      ml: {external: true}
      research: {parent: ml}

unsupported-key:
  fails: |
    apiVersion: gangplan/v1
    kai: {version: v0.17.0}
    queues:
      research: {guarantee: {nvidia.com/gpu: 8}}
  line: 4
  says: [queues.research.guarantee, only on Volcano]
  passes: |
    apiVersion: gangplan/v1
    kai: {version: v0.17.0}
    queues:
      research: {deserved: {nvidia.com/gpu: 8}}

placement-keeps-no-room:
  files:
    prep.yaml: |
      apiVersion: argoproj.io/v1alpha1
      kind: Workflow
      metadata: {name: prep}
      spec:
        entrypoint: shard
        templates: [{name: shard, container: {image: prep, resources: {requests: {cpu: 1}}}}]
  fails: |
    apiVersion: gangplan/v1
    kai: {version: v0.17.0}
    topologies: {fabric: {levels: [rack]}}
    workloads:
      prep: {manifest: prep.yaml, placement: {topology: fabric, required: rack}}
  line: 5
  says: [keeps no room, the steps after the first]
  passes: |
    apiVersion: gangplan/v1
    kai: {version: v0.17.0}
    topologies: {fabric: {levels: [rack]}}
    workloads:
      prep: {manifest: prep.yaml, placement: {topology: fabric, preferred: rack}}

conflicting-settings:
  fails: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1}
    priorityClasses:
      routine: {value: 10, globalDefault: true}
      urgent: {value: 90, globalDefault: true}
  line: 5
  says: [routine and urgent, globalDefault]
  passes: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1}
    priorityClasses:
      routine: {value: 10, globalDefault: true}
      urgent: {value: 90}

unset-variable:
  command: render
  fails: |
    # Only when it is rendered or deployed, and ES_PASSWORD is not set.
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1}
    policies:
      default:
        actions: [enqueue, allocate, backfill]
        tiers: [[priority, gang], [predicates, proportion, usage]]
        metrics:
          type: elasticsearch
          address: http://elasticsearch:9200
          elasticsearch.password: {fromEnv: ES_PASSWORD}
  line: 11
  says: [export ES_PASSWORD]
  passes: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1}
    policies:
      default:
        actions: [enqueue, allocate, backfill]
        tiers: [[priority, gang], [predicates, proportion, usage]]
        metrics:
          type: elasticsearch
          address: http://elasticsearch:9200

manual-step:
  fails: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1}
    queues:
      training: {nodeGroups: {required: [h100]}}
  line: 2
  says: [must have the nodegroup plugin, "volcano.scheduler: {}"]
  passes: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1, scheduler: {}}
    queues:
      training: {nodeGroups: {required: [h100]}}

version-newer-than-known:
  fails: |
    apiVersion: gangplan/v1
    volcano: {version: v2.0.0}
  line: 2
  says: [v2.0.0, checked as Volcano v1.15.1]
  passes: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1}

workload-namespace-not-admitted:
  fails: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1}
    queues:
      research: {namespaces: [vision]}
    extraObjects:
      train:
        apiVersion: scheduling.volcano.sh/v1beta1
        kind: PodGroup
        metadata: {name: train, namespace: speech}
        spec: {queue: research, minMember: 1}
  line: 10
  says: [in namespace speech, admits only vision]
  passes: |
    apiVersion: gangplan/v1
    volcano: {version: v1.15.1}
    queues:
      research: {namespaces: [speech, vision]}
    extraObjects:
      train:
        apiVersion: scheduling.volcano.sh/v1beta1
        kind: PodGroup
        metadata: {name: train, namespace: speech}
        spec: {queue: research, minMember: 1}

queue-namespaces-not-inherited:
  fails: |
    apiVersion: gangplan/v1
    kai: {version: v0.17.0}
    queues:
      ml: {namespaces: [vision]}
      research: {parent: ml}
  line: 4
  says: [queue ml has namespaces, anyone may submit to research]
  passes: |
    apiVersion: gangplan/v1
    kai: {version: v0.17.0}
    queues:
      ml: {}
      research: {parent: ml, namespaces: [vision]}

rounds-to-zero:
  fails: |
    apiVersion: gangplan/v1
    kai: {version: v0.17.0}
    queues:
      research: {deserved: {nvidia.com/gpu: 8}}
      vision: {parent: research, deserved: {nvidia.com/gpu: 10%}}
  line: 5
  says: [10% of 8 rounds down to 0]
  passes: |
    apiVersion: gangplan/v1
    kai: {version: v0.17.0}
    queues:
      research: {deserved: {nvidia.com/gpu: 8}}
      vision: {parent: research, deserved: {nvidia.com/gpu: 25%}}
