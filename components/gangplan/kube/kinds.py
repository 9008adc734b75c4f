"""The kinds of object that gangplan knows by name."""

from collections.abc import Mapping

from gangplan.schedulers.kai.names import KAI_QUEUE, KAI_TOPOLOGY
from gangplan.schedulers.volcano.names import HYPERNODE, VOLCANO_POD_GROUP, VOLCANO_QUEUE
from gangplan.workloads.kuberay.names import RAY_KINDS

GroupKind = tuple[str, str]
"""An API group and a kind. Both schedulers have a Queue and a PodGroup, so a kind alone would not do."""

ADMISSION_GROUP = "admissionregistration.k8s.io"
RBAC_GROUP = "rbac.authorization.k8s.io"


CONFIG_MAP = ("", "ConfigMap")
DEPLOYMENT = ("apps", "Deployment")
JOB = ("batch", "Job")
LIMIT_RANGE = ("", "LimitRange")
MUTATING_POLICY = (ADMISSION_GROUP, "MutatingAdmissionPolicy")
MUTATING_POLICY_BINDING = (ADMISSION_GROUP, "MutatingAdmissionPolicyBinding")
NODE = ("", "Node")
PRIORITY_CLASS = ("scheduling.k8s.io", "PriorityClass")
RESOURCE_QUOTA = ("", "ResourceQuota")
SECRET = ("", "Secret")
SERVICE = ("", "Service")
SERVICE_ACCOUNT = ("", "ServiceAccount")


QUEUES = (VOLCANO_QUEUE, KAI_QUEUE)

SCHEDULING = (*QUEUES, *RAY_KINDS, HYPERNODE, KAI_TOPOLOGY, PRIORITY_CLASS, VOLCANO_POD_GROUP)
"""Those that a spec has words of its own for."""

IMMUTABLE_FIELDS: Mapping[GroupKind, tuple[tuple[str, ...], ...]] = {
    KAI_TOPOLOGY: (("spec", "levels", "*", "nodeLabel"),),
    PRIORITY_CLASS: (("value",), ("preemptionPolicy",)),
    DEPLOYMENT: (("spec", "selector"),),
}
"""To change one of these, the object must be replaced. `*` is each item of a list, whose length is fixed too."""
