# yaml-language-server: $schema=../gangplan.schema.json
apiVersion: gangplan/v1
extends: base.yaml # maps merge, lists replace, null removes

queues:
  training:
    limit: {nvidia.com/gpu: 8}
  research:
    limit: {nvidia.com/gpu: 2}
