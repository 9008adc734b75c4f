"""Ray objects have a section of their own, and show how their operator is set."""

from gangplan.importer.workload_kind import WorkloadImporter
from gangplan.schedulers.kai.names import KAI_SCHEDULER
from gangplan.view.cluster import Cluster
from gangplan.workloads.kuberay.view.operator import batch_scheduler_for, ray_workloads


class RayImporter(WorkloadImporter):
    section = "ray"

    def likely_gang_scheduler(self, cluster: Cluster) -> str | None:
        placed = [workload for workload, _ in ray_workloads(cluster) if workload.scheduler]
        if placed and all(batch_scheduler_for(cluster, workload) == "volcano" for workload in placed):
            return "volcano"
        on_kai = all(workload.scheduler == "kai" for workload in placed)
        unnamed = any(not any(role.spec["schedulerName"] for role in workload.roles) for workload in placed)
        if on_kai and unnamed and cluster.releases[self.name].has("kai-batch-scheduler"):
            return KAI_SCHEDULER
        return "none" if ray_workloads(cluster) else None
