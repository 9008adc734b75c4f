"""The upstream files that several of these rules rest on."""

KAI_GROUPER_GO = "kai:pkg/podgrouper/podgrouper/plugins/defaultgrouper/default_grouper.go"
KAI_TOPOLOGY_GO = "kai:pkg/scheduler/plugins/topology/job_filtering.go"
KAI_POD_CONTROLLER_GO = "kai:pkg/podgrouper/pod_controller.go"
