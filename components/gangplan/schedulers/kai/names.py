"""KAI's kinds of object, and the keys and names that it reads."""

from decimal import Decimal

KAI_API = "scheduling.run.ai/v2alpha2"
KAI_QUEUE = ("scheduling.run.ai", "Queue")
KAI_POD_GROUP = ("scheduling.run.ai", "PodGroup")
KAI_TOPOLOGY = ("kai.scheduler", "Topology")
KAI_SHARD = ("kai.scheduler", "SchedulingShard")
KAI_CONFIG = ("kai.scheduler", "Config")
CHART_VALUES = ("gangplan", "KaiChartValues")
"""Not a real kind: values for KAI's chart, wrapped as an object."""
PARTIAL = "gangplan/partial"
"""An annotation on those values or on a Config: what they leave out is unknown, and need not be the default."""

KAI_QUEUE_KEY = "kai.scheduler/queue"
KAI_PROJECT = "project"
KAI_NODE_POOL = "kai.scheduler/node-pool"
KAI_PRIORITY_CLASS = "priorityClassName"
KAI_TOPOLOGY_KEY = "kai.scheduler/topology"
KAI_REQUIRED_LEVEL = "kai.scheduler/topology-required-placement"
KAI_PREFERRED_LEVEL = "kai.scheduler/topology-preferred-placement"
KAI_PLACEMENT_KEYS = (KAI_TOPOLOGY_KEY, KAI_REQUIRED_LEVEL, KAI_PREFERRED_LEVEL)
KAI_SEGMENT_PREFIX = "kai.scheduler/segment-"
KAI_SEGMENT_SIZE = "kai.scheduler/segment-size"
KAI_SEGMENT_REQUIRED_LEVEL = "kai.scheduler/segment-topology-required-placement"
KAI_SEGMENT_PREFERRED_LEVEL = "kai.scheduler/segment-topology-preferred-placement"
KAI_POD_GROUP_KEY = "pod-group-name"
KAI_SUB_GROUP = "kai.scheduler/subgroup-name"
KAI_MIN_MEMBER = "kai.scheduler/batch-min-member"
KAI_SKIP_GROUPER = "kai.scheduler/skip-podgrouper"
KAI_TOP_OWNER = "kai.scheduler/top-owner-metadata"
KAI_PREEMPTIBILITY = "kai.scheduler/preemptibility"
KAI_PREEMPTION_DELAY = "kai.scheduler/preemption-delay"
KAI_STALENESS = "kai.scheduler/staleness-grace-period"
KAI_GPU_FRACTION = "gpu-fraction"
KAI_GPU_MEMORY = "gpu-memory"
KAI_GPU_DEVICES = "gpu-fraction-num-devices"
KAI_GPU_CONTAINER = "gpu-fraction-container-name"

KAI_SCHEDULER = "kai-scheduler"
CONFIG_NAME = "kai-config"
DEFAULT_SHARD = "default"
KEPT_BY_HELM = "helm.sh/resource-policy"
"""An annotation that the chart gives its shard."""
SHARD_VALUES = (
    "placementStrategy",
    "args",
    "actions",
    "plugins",
    "scenarioSearchBudgets",
    "goMemLimit",
    "goMemLimitRatio",
)
"""The keys under the chart's `scheduler` that it copies into its shard."""
MIN_RUNTIMES = ("preemptMinRuntime", "reclaimMinRuntime")
USAGE_CLIENT_KEYS = ("clientType", "connectionString", "connectionStringEnvVar")
KAI_UNITS = {"cpu": Decimal("0.001"), "gpu": Decimal(1), "memory": Decimal(10**6)}
"""One of KAI's units in cores, devices and bytes. Its megabyte is decimal."""
NO_BOUND = -1

WHOLE_GPU = "nvidia.com/gpu"
GPU_MEMORY_LABEL = "nvidia.com/gpu.memory"
MEBIBYTE = 2**20
