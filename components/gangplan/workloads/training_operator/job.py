"""The shape that all these jobs share: replica specs by role, and a scheduling policy."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from gangplan.kube.field import Field, Resource

API_GROUP = "kubeflow.org"
TRAINING_OPERATOR, MPI_OPERATOR = "training_operator", "mpi_operator"
GANG_FLAGS = {TRAINING_OPERATOR: "--gang-scheduler-name", MPI_OPERATOR: "--gang-scheduling"}
POLICY = "spec.runPolicy.schedulingPolicy"

MASTER, LAUNCHER, WORKER = "Master", "Launcher", "Worker"


class Framework(NamedTuple):
    specs_key: str
    container: str
    """The name that one container of each template must have, if any."""
    roles: tuple[str, ...]
    """Empty where any name is accepted."""
    leader: str = ""
    """The role that has exactly one pod."""
    required: tuple[str, ...] = ()
    required_by_kai: tuple[str, ...] = ()


FRAMEWORKS = {
    "PyTorchJob": Framework("pytorchReplicaSpecs", "pytorch", (MASTER, WORKER), MASTER),
    "TFJob": Framework("tfReplicaSpecs", "tensorflow", ()),
    "XGBoostJob": Framework("xgbReplicaSpecs", "xgboost", (MASTER, WORKER), MASTER, (MASTER,), (MASTER, WORKER)),
    "JAXJob": Framework("jaxReplicaSpecs", "jax", (WORKER,), required_by_kai=(WORKER,)),
    "PaddleJob": Framework("paddleReplicaSpecs", "paddle", (MASTER, WORKER)),
    "MPIJob": Framework("mpiReplicaSpecs", "", (LAUNCHER, WORKER), LAUNCHER, (LAUNCHER,), (LAUNCHER, WORKER)),
}


@dataclass(eq=False)
class Job:
    resource: Resource

    @property
    def kind(self) -> str:
        return self.resource.id.kind

    @property
    def framework(self) -> Framework:
        return FRAMEWORKS[self.kind]

    @property
    def operator(self) -> str:
        """Only its version tells one operator's MPIJob from the other's."""
        is_newer = self.resource["apiVersion"].text == f"{API_GROUP}/v2beta1"
        return MPI_OPERATOR if is_newer and self.kind == "MPIJob" else TRAINING_OPERATOR

    @property
    def specs(self) -> Field:
        return self.resource["spec"][self.framework.specs_key]

    @property
    def policy(self) -> Field:
        return self.resource["spec"]["runPolicy"]["schedulingPolicy"]

    @property
    def elastic_minimum(self) -> Field:
        return self.resource["spec"]["elasticPolicy"]["minReplicas"]

    @property
    def delays_launcher(self) -> bool:
        return self.operator == MPI_OPERATOR and self.launcher_policy.text == "WaitForWorkersReady"

    @property
    def launcher_policy(self) -> Field:
        return self.resource["spec"]["launcherCreationPolicy"]

    @property
    def counts(self) -> Mapping[str, int]:
        """By role, with the operator's defaults. The CRDs have none."""
        return {
            name: max(spec["replicas"].integer(0 if (self.kind, name) == ("MPIJob", WORKER) else 1), 0)
            for name, spec in self.specs.entries().items()
        }

    def role_labels(self, role: str) -> dict[str, str]:
        key = "job-role" if self.operator == MPI_OPERATOR else "replica-type"
        return {f"training.{API_GROUP}/job-name": self.resource.name, f"training.{API_GROUP}/{key}": role.lower()}
