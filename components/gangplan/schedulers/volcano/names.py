"""Volcano's kinds of object, and the keys and names that it reads."""

VOLCANO_API = "scheduling.volcano.sh/v1beta1"
VOLCANO_QUEUE = ("scheduling.volcano.sh", "Queue")
VOLCANO_POD_GROUP = ("scheduling.volcano.sh", "PodGroup")
VOLCANO_JOB = ("batch.volcano.sh", "Job")
HYPERNODE = ("topology.volcano.sh", "HyperNode")
CHART_VALUES = ("gangplan", "ChartValues")
"""Not a real kind: values for Volcano's chart, wrapped as an object."""
CHART_VALUES_TYPE = {"apiVersion": "gangplan/internal", "kind": "ChartValues"}

VOLCANO_POD_GROUP_KEY = "scheduling.k8s.io/group-name"
SCHEDULER_CONF = "volcano-scheduler.conf"
CONTROLLER_CONF = "volcano-controller.conf"
NODE_GROUP = "volcano.sh/nodegroup-name"
DISCOVERY_SOURCE = "volcano.sh/network-topology-source"
QUEUE_POLICY = "volcano.sh/scheduler-policy"
VOLCANO_QUEUE_KEY = "volcano.sh/queue-name"
VOLCANO_POD_QUEUE_KEY = "scheduling.volcano.sh/queue-name"
VOLCANO_MIN_MEMBER = "scheduling.volcano.sh/group-min-member"
VOLCANO_TASK = "volcano.sh/task-spec"
VOLCANO_PARTITION = "volcano.sh/partition-id"
VOLCANO_PREEMPTABLE = "volcano.sh/preemptable"
TOPOLOGY_MODE = "volcano.sh/network-topology-mode"
TOPOLOGY_TIER = "volcano.sh/network-topology-highest-tier-allowed"
VOLCANO_POD_TIER = "volcano.sh/network-topology-highest-tier"
SCORING_TYPE = "volcano.sh/resource-strategy-scoring-type"
SCORING_WEIGHTS = "volcano.sh/resource-strategy-weight"
VOLCANO_QUEUE_KEYS = (VOLCANO_QUEUE_KEY, VOLCANO_POD_QUEUE_KEY)
TIER_KEYS = (TOPOLOGY_TIER, VOLCANO_POD_TIER)
VOLCANO_TOPOLOGY_KEYS = (TOPOLOGY_MODE, *TIER_KEYS)
WAITING_TIME_KEYS = ("volcano.sh/sla-waiting-time", "sla-waiting-time")

EXTENSIONS = "gangplan/extensions"
"""On a scheduler's ConfigMap: a fork's own actions, plugins and flags, as JSON."""
SHARES_NODES = "gangplan/shares-nodes"
"""On a scheduler's ConfigMap: its policy may reach the nodes of another."""
CONFIG_HASH = "gangplan/config-hash"
"""On a scheduler's pods, so that a new configuration rolls them."""

BASE_SCHEDULER = "volcano"
BASE_POLICY = "default"
# Each is followed by the name of a further policy.
POLICY_CONFIG_MAP_PREFIX = "volcano-policy-"
ROUTE_PREFIX = "volcano-route-"

MAX_QUEUE_WEIGHT = 65535
LONGEST_DISCOVERED_NAME = 20
"""Volcano's controller skips a topology with a longer name."""


def scheduler_name(policy: str) -> str:
    """The `schedulerName` of the Volcano scheduler that runs a policy."""
    return BASE_SCHEDULER if policy == BASE_POLICY else f"{BASE_SCHEDULER}-{policy}"
