# yaml-language-server: $schema=../gangplan.schema.json
apiVersion: gangplan/v1
extends: base.yaml # maps merge, lists replace, null removes

queues:
  training:
    deserved: {nvidia.com/gpu: 6}
    limit: {nvidia.com/gpu: 8}
  research:
    deserved: {nvidia.com/gpu: 1}
    limit: {nvidia.com/gpu: 2}
