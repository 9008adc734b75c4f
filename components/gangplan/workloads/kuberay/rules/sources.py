"""The upstream files that several of these rules rest on."""

RAY_VOLCANO_GO = "kuberay:ray-operator/controllers/ray/batchscheduler/volcano/volcano_scheduler.go"
RAY_KAI_GO = "kuberay:ray-operator/controllers/ray/batchscheduler/kai-scheduler/kai_scheduler.go"
RAY_VALIDATION_GO = "kuberay:ray-operator/controllers/ray/utils/validation.go"
KAI_RAY_GROUPER_GO = "kai:pkg/podgrouper/podgrouper/plugins/ray/ray_grouper.go"
