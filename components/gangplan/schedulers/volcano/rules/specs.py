"""What the compiler reports of a spec on Volcano alone."""

from gangplan.findings import Rule, Severity

PROPOSED_SPELLING = Rule(
    "proposed-spelling",
    Severity.WARNING,
    "A policy uses argument names that no Volcano release reads. The names that work are rendered instead.",
    "The binpack.* keys of network-topology-aware come from a proposal, and shipped as hypernode.binpack.*.",
    ("volcano:pkg/scheduler/plugins/network-topology-aware/network_topology_aware.go",),
)
PREFERRED_LEVEL_IGNORED = Rule(
    "preferred-level-ignored",
    Severity.WARNING,
    "A placement prefers a level, and Volcano does not read which.",
    "In soft mode Volcano scores by closeness alone, and discards the tier.",
    ("volcano:pkg/scheduler/api/job_info.go",),
)
UNUSED_POLICY = Rule(
    "unused-policy",
    Severity.WARNING,
    "No queue uses a policy.",
    "A policy gets a ConfigMap and a scheduler only when a queue names it.",
)
PLAIN_PODS_NEED_CONTROLLER = Rule(
    "plain-pods-need-controller",
    Severity.WARNING,
    "Plain pods and Deployments under a further policy get no PodGroup until Volcano's controller knows its scheduler.",
    "The controller makes PodGroups only for its own --scheduler-name values, and Volcano's chart can pass just one.",
    ("volcano:pkg/controllers/podgroup/pg_controller.go",),
)
