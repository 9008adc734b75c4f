source: https://github.com/volcano-sh/volcano/issues/1840
source_kind: issue
versions:
  volcano: v1.15.1
severity: error
symptom: An Argo Workflow annotated with a queue runs in the default queue.
cause: The PodGroup controller takes the queue from the pod's own annotation and never looks at a Workflow. The
  annotation belongs in spec.podMetadata.
must_mention:
- scheduling.volcano.sh/queue-name
checked_in:
- pkg/controllers/podgroup/pg_controller_handler.go
