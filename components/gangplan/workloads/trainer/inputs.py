"""A TrainJob has no pods of its own, so nothing can be said of it without its runtime."""

from collections.abc import Iterator

from gangplan.inputs.products import ProductInputs
from gangplan.kube.field import Resource
from gangplan.view.cluster import Cluster
from gangplan.workloads.trainer.names import TRAIN_JOB
from gangplan.workloads.trainer.view.runtimes import runtime_kind, runtime_of


class TrainerInputs(ProductInputs):
    def incomplete(self, cluster: Cluster) -> Iterator[tuple[Resource, str]]:
        for each in (each for each in cluster.of_kind(TRAIN_JOB) if not runtime_of(cluster, each)):
            name = each["spec"]["runtimeRef"]["name"].text
            yield each, f"its {runtime_kind(each)} {name} is not in the input" if name else "it names no runtime"
