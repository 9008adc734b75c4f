"""The kinds of object that gangplan knows by name."""

from collections.abc import Mapping

GroupKind = tuple[str, str]
"""An API group and a kind. Both schedulers have a Queue and a PodGroup, so a kind alone would not do."""

ADMISSION_GROUP = "admissionregistration.k8s.io"
RAY_GROUP = "ray.io"
RBAC_GROUP = "rbac.authorization.k8s.io"

VOLCANO_QUEUE = ("scheduling.volcano.sh", "Queue")
VOLCANO_POD_GROUP = ("scheduling.volcano.sh", "PodGroup")
VOLCANO_JOB = ("batch.volcano.sh", "Job")
HYPERNODE = ("topology.volcano.sh", "HyperNode")

KAI_QUEUE = ("scheduling.run.ai", "Queue")
KAI_POD_GROUP = ("scheduling.run.ai", "PodGroup")
KAI_TOPOLOGY = ("kai.scheduler", "Topology")
KAI_SHARD = ("kai.scheduler", "SchedulingShard")
KAI_CONFIG = ("kai.scheduler", "Config")

RAY_CLUSTER = (RAY_GROUP, "RayCluster")
RAY_JOB = (RAY_GROUP, "RayJob")
RAY_SERVICE = (RAY_GROUP, "RayService")
RAY_CRON_JOB = (RAY_GROUP, "RayCronJob")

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

CHART_VALUES = ("gangplan", "ChartValues")
"""Not a real kind: values for Volcano's chart, wrapped as an object."""

QUEUES = (VOLCANO_QUEUE, KAI_QUEUE)
RAY = (RAY_CLUSTER, RAY_JOB, RAY_SERVICE, RAY_CRON_JOB)
PLACEABLE_RAY = (RAY_CLUSTER, RAY_JOB)
"""What a spec's `ray` can hold."""

PLAIN_WORKLOADS = (("", "Pod"), DEPLOYMENT, ("apps", "StatefulSet"), JOB)
SCHEDULING = (*QUEUES, *RAY, HYPERNODE, KAI_TOPOLOGY, PRIORITY_CLASS, VOLCANO_POD_GROUP)
"""Those that a spec has words of its own for."""

IMMUTABLE_FIELDS: Mapping[GroupKind, tuple[tuple[str, ...], ...]] = {
    KAI_TOPOLOGY: (("spec", "levels", "*", "nodeLabel"),),
    PRIORITY_CLASS: (("value",), ("preemptionPolicy",)),
    DEPLOYMENT: (("spec", "selector"),),
}
"""To change one of these, the object must be replaced. `*` is each item of a list, whose length is fixed too."""
