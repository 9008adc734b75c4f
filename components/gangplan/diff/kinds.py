"""The kinds that a comparison knows more about, by API group and kind."""

from gangplan.kube.ray import RAY_KINDS

VOLCANO_QUEUE = ("scheduling.volcano.sh", "Queue")
VOLCANO_POD_GROUP = ("scheduling.volcano.sh", "PodGroup")
VOLCANO_JOB = ("batch.volcano.sh", "Job")
HYPERNODE = ("topology.volcano.sh", "HyperNode")
KAI_QUEUE = ("scheduling.run.ai", "Queue")
KAI_TOPOLOGY = ("kai.scheduler", "Topology")
PRIORITY_CLASS = ("scheduling.k8s.io", "PriorityClass")
CONFIG_MAP = ("", "ConfigMap")
SECRET = ("", "Secret")
SERVICE = ("", "Service")
SERVICE_ACCOUNT = ("", "ServiceAccount")
DEPLOYMENT = ("apps", "Deployment")
CHART_VALUES = ("gangplan", "ChartValues")

RBAC = "rbac.authorization.k8s.io"
ADMISSION = "admissionregistration.k8s.io"
QUEUES = (VOLCANO_QUEUE, KAI_QUEUE)
RAY = tuple(("ray.io", kind) for kind in RAY_KINDS)
SCHEDULING = (*QUEUES, *RAY, HYPERNODE, KAI_TOPOLOGY, PRIORITY_CLASS, VOLCANO_POD_GROUP)
"""Those that a spec has words of its own for."""
