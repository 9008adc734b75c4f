"""The label, annotation and data keys that gangplan writes and reads."""

HOSTNAME = "kubernetes.io/hostname"
POD_GROUP = "scheduling.k8s.io/group-name"
FOREIGN_POD_GROUPS = (
    "pod-group.scheduling.run.ai/name",
    "pod-group.scheduling.sigs.k8s.io",
    "pod-group.scheduling.sigs.k8s.io/name",
    "scheduling.x-k8s.io/pod-group",
    "scheduling.volcano.sh/group-name",
    "gang.scheduling.koordinator.sh/name",
)
"""Keys by which pods try to join a PodGroup, and that neither Volcano nor KAI groups them by."""

SCHEDULER_CONF = "volcano-scheduler.conf"
CONTROLLER_CONF = "volcano-controller.conf"
NODE_GROUP = "volcano.sh/nodegroup-name"
DISCOVERY_SOURCE = "volcano.sh/network-topology-source"
QUEUE_POLICY = "volcano.sh/scheduler-policy"
VOLCANO_QUEUE = "volcano.sh/queue-name"
VOLCANO_POD_QUEUE = "scheduling.volcano.sh/queue-name"
VOLCANO_MIN_MEMBER = "scheduling.volcano.sh/group-min-member"
VOLCANO_TASK = "volcano.sh/task-spec"
VOLCANO_PARTITION = "volcano.sh/partition-id"
VOLCANO_PREEMPTABLE = "volcano.sh/preemptable"
TOPOLOGY_MODE = "volcano.sh/network-topology-mode"
TOPOLOGY_TIER = "volcano.sh/network-topology-highest-tier-allowed"
VOLCANO_POD_TIER = "volcano.sh/network-topology-highest-tier"
SCORING_TYPE = "volcano.sh/resource-strategy-scoring-type"
SCORING_WEIGHTS = "volcano.sh/resource-strategy-weight"

KAI_QUEUE = "kai.scheduler/queue"
KAI_PROJECT = "project"
KAI_NODE_POOL = "kai.scheduler/node-pool"
KAI_PRIORITY_CLASS = "priorityClassName"
KAI_TOPOLOGY = "kai.scheduler/topology"
KAI_REQUIRED_LEVEL = "kai.scheduler/topology-required-placement"
KAI_PREFERRED_LEVEL = "kai.scheduler/topology-preferred-placement"
KAI_PLACEMENT_KEYS = (KAI_TOPOLOGY, KAI_REQUIRED_LEVEL, KAI_PREFERRED_LEVEL)
KAI_SEGMENT_PREFIX = "kai.scheduler/segment-"
KAI_POD_GROUP = "pod-group-name"
KAI_SUB_GROUP = "kai.scheduler/subgroup-name"
KAI_MIN_MEMBER = "kai.scheduler/batch-min-member"
KAI_SKIP_GROUPER = "kai.scheduler/skip-podgrouper"
KAI_TOP_OWNER = "kai.scheduler/top-owner-metadata"
KAI_PREEMPTIBILITY = "kai.scheduler/preemptibility"
KAI_PREEMPTION_DELAY = "kai.scheduler/preemption-delay"
KAI_STALENESS = "kai.scheduler/staleness-grace-period"
KAI_GPU_FRACTION = "gpu-fraction"
KAI_GPU_MEMORY = "gpu-memory"

RAY_GROUP = "ray.io/group"
RAY_PRIORITY_CLASS = "ray.io/priority-class-name"
RAY_SCHEDULER = "ray.io/scheduler-name"
RAY_GANG = "ray.io/gang-scheduling-enabled"

# gangplan's own annotations, which let rendered objects be checked just as their spec is.
IGNORE_PREFIX = "ignore.gangplan/"
"""Followed by a rule id; the value is the reason."""
EXTENSIONS = "gangplan/extensions"
"""On a scheduler's ConfigMap: a fork's own actions, plugins and flags, as JSON."""
SHARES_NODES = "gangplan/shares-nodes"
"""On a scheduler's ConfigMap: its policy may reach the nodes of another."""
CONFIG_HASH = "gangplan/config-hash"
"""On a scheduler's pods, so that a new configuration rolls them."""
PLACEMENT = "gangplan/placement"
"""On a Ray pod template whose placement is in our own PodGroup, so that a new placement changes the template."""
