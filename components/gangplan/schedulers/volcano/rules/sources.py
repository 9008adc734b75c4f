"""The upstream files that several of these rules rest on."""

VOLCANO_GROUPER_GO = "volcano:pkg/controllers/podgroup/pg_controller_handler.go"
VOLCANO_JOB_INFO_GO = "volcano:pkg/scheduler/api/job_info.go"
VOLCANO_TOPOLOGY_GO = "volcano:pkg/scheduler/plugins/network-topology-aware/network_topology_aware.go"
VOLCANO_SCORING_GO = "volcano:pkg/scheduler/plugins/resource-strategy-fit/resource_strategy_fit.go"
