# yaml-language-server: $schema=../gangplan.schema.json
apiVersion: gangplan/v1
extends: base.yaml

protect: true # no queue is deleted by accident
