"""Where upstream decides what the shared rules describe. A home's rules cite their sources themselves."""

FIELD_UNKNOWN = (
    "volcano:config/crd/volcano/bases/scheduling.volcano.sh_queues.yaml",
    "kai:deployments/kai-scheduler/crds/scheduling.run.ai_queues.yaml",
)
FIELD_NOT_IN_VERSION = (
    "volcano:config/crd/volcano/bases/topology.volcano.sh_hypernodes.yaml",
    "kai:deployments/kai-scheduler/crds/kai.scheduler_topologies.yaml",
)
FIELD_INVALID = (
    "volcano:config/crd/volcano/bases/scheduling.volcano.sh_queues.yaml",
    "kai:deployments/kai-scheduler/crds/scheduling.run.ai_queues.yaml",
)
KIND_NOT_SERVED = (
    "kai:deployments/kai-scheduler/crds/kai.scheduler_topologies.yaml",
    "volcano:config/crd/volcano/bases/scheduling.volcano.sh_queues.yaml",
)
QUEUE_PARENT_CYCLE = ("volcano:pkg/webhooks/admission/queues/validate/validate_queue.go",)
SCHEDULER_NAME_UNKNOWN = ("volcano:pkg/scheduler/cache/util.go", "kai:pkg/podgrouper/pod_controller.go")
SCHEDULER_NAME_MISSING = (
    "volcano:pkg/controllers/podgroup/pg_controller_handler.go",
    "kai:pkg/podgrouper/pod_controller.go",
)
TOPOLOGY_LABEL_UNKNOWN = ("kai:pkg/scheduler/plugins/topology/topology_plugin.go",)
NODE_OUTSIDE_TOPOLOGY = (
    "kai:pkg/scheduler/plugins/topology/topology_plugin.go",
    "volcano:pkg/controllers/hypernode/discovery/label/label.go",
)
GANG_WAITS_FOR_MISSING_PODS = (
    "kai:pkg/podgrouper/podgrouper/plugins/ray/ray_grouper.go",
    "volcano:pkg/scheduler/plugins/gang/gang.go",
)
GANG_WAITS_FOR_ITSELF = (
    "volcano:pkg/scheduler/plugins/gang/gang.go",
    "kai:pkg/scheduler/api/podgroup_info/job_info.go",
)
WORKLOAD_QUEUE_CLOSED_OR_PARENT = (
    "kai:pkg/scheduler/actions/utils/input_jobs.go",
    "volcano:pkg/scheduler/plugins/capacity/capacity.go",
    "volcano:pkg/webhooks/admission/jobs/validate/admit_job.go",
)
SCHEDULING_KEY_MISPLACED = (
    "kuberay:ray-operator/controllers/ray/batchscheduler/volcano/volcano_scheduler.go",
    "volcano:pkg/controllers/podgroup/pg_controller_handler.go",
    "kai:pkg/podgrouper/podgrouper/plugins/defaultgrouper/default_grouper.go",
)
SCHEDULING_KEY_MISSPELT = (
    "kuberay:ray-operator/controllers/ray/batchscheduler/volcano/volcano_scheduler.go",
    "volcano:pkg/controllers/podgroup/pg_controller_handler.go",
    "kai:pkg/podgrouper/podgrouper/plugins/defaultgrouper/default_grouper.go",
)
WORKLOAD_QUEUE_UNKNOWN = (
    "volcano:pkg/webhooks/admission/podgroups/validate/validate_podgroup.go",
    "kai:pkg/podgrouper/podgrouper/plugins/defaultgrouper/default_grouper.go",
)
WORKLOAD_PRIORITY_CLASS_UNKNOWN = (
    "volcano:pkg/scheduler/cache/cache.go",
    "kai:pkg/scheduler/cache/cluster_info/cluster_info.go",
)
WORKLOAD_POD_GROUP_UNKNOWN = (
    "volcano:pkg/controllers/podgroup/pg_controller_handler.go",
    "kai:pkg/podgrouper/pod_controller.go",
)
GANG_ABOVE_QUEUE_LIMIT = (
    "volcano:pkg/scheduler/plugins/proportion/proportion.go",
    "volcano:pkg/scheduler/plugins/capacity/capacity.go",
    "kai:pkg/scheduler/plugins/proportion/capacity_policy/max_allowed_check.go",
)
POD_FITS_NO_NODE = (
    "volcano:pkg/scheduler/plugins/predicates/predicates.go",
    "kai:pkg/scheduler/plugins/predicates/predicates.go",
)
GANG_ABOVE_NODES = (
    "volcano:pkg/scheduler/actions/allocate/allocate.go",
    "kai:pkg/scheduler/actions/common/allocate.go",
)
GANG_ABOVE_DOMAIN = (
    "volcano:pkg/scheduler/plugins/network-topology-aware/network_topology_aware.go",
    "kai:pkg/scheduler/plugins/topology/job_filtering.go",
)
TOPOLOGY_REQUEST_DROPPED = (
    "kuberay:ray-operator/controllers/ray/batchscheduler/volcano/volcano_scheduler.go",
    "kai:pkg/scheduler/api/podgroup_info/subgroup_info/factory.go",
    "kai:pkg/podgrouper/podgrouper/plugins/ray/ray_grouper.go",
)
POD_GROUP_KEY_UNREAD = ("volcano:pkg/scheduler/api/job_info.go", "kai:pkg/podgrouper/pod_controller.go")
SCHEDULING_VALUE_INVALID = (
    "kai:pkg/podgrouper/podgrouper/plugins/defaultgrouper/default_grouper.go",
    "volcano:pkg/controllers/podgroup/pg_controller_handler.go",
)
GANG_SIZE_UNREAD = (
    "volcano:pkg/controllers/podgroup/pg_controller_handler.go",
    "kai:pkg/podgrouper/podgrouper/plugins/cronjobs/crobjob-grouper.go",
)
QUEUE_TYPES = (
    "volcano:staging/src/volcano.sh/apis/pkg/apis/scheduling/v1beta1/types.go",
    "kai:pkg/apis/scheduling/v2/queue_types.go",
)
