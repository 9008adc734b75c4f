"""How Ray objects are deployed: the autoscaler's fields are left to it."""

from collections.abc import Collection

from gangplan.compiler import Manifest
from gangplan.deploy.treatment import Deployer, Treatment, is_placed_workload
from gangplan.kube.field import Resource
from gangplan.workloads.kuberay.names import RAY_CLUSTER
from gangplan.workloads.kuberay.shape import RayShape

_AUTOSCALED = Treatment(
    ignore=("spec.workerGroupSpecs[*].replicas", "spec.workerGroupSpecs[*].scaleStrategy"),
    force=True,  # by writing one count, the autoscaler becomes the manager of the whole list
)


class RayDeployer(Deployer):
    without_hooks = "see gangplan diff for edits that Ray would ignore"

    def treatment(self, manifest: Manifest, parent_queues: Collection[str]) -> Treatment | None:
        is_cluster = manifest.id.group_kind == RAY_CLUSTER and is_placed_workload(manifest)
        return _AUTOSCALED if is_cluster and RayShape.of(Resource(manifest.body)).autoscaling else None
