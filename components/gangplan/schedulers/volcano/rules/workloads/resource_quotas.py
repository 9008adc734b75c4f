"""ResourceQuotas, as the API server and Volcano's resourcequota plugin read them."""

import re
from collections import defaultdict
from decimal import Decimal
from itertools import islice

from gangplan.catalogue.resources import is_accelerator
from gangplan.findings import Severity
from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.kube.quantity import total
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.rules.workloads.findings import is_open, title
from gangplan.schedulers.volcano.analysis.admission import admission
from gangplan.schedulers.volcano.analysis.queues import volcano_conf
from gangplan.schedulers.volcano.rules.scope import minimum_of, volcano_workloads
from gangplan.schedulers.volcano.view.scheduler_conf import SchedulerConf, scheduler_confs
from gangplan.view.cluster import Cluster
from gangplan.view.node_sets import all_nodes
from gangplan.view.words import amount_of
from gangplan.view.workload import Workload
from gangplan.view.workloads import pod_groups, workloads

_SOURCES = (
    "volcano:pkg/scheduler/plugins/resourcequota/resourcequota.go",
    "kubernetes:pkg/quota/v1/evaluator/core/pods.go",
)
_OTHER_KEYS = re.compile(r"^requests\.|^count/|(k8s|openshift)\.io/")
_COMPUTE = ("cpu", "memory", "ephemeral-storage")


@rule(
    "gang-above-resource-quota",
    Severity.ERROR,
    summary="On Volcano, a gang needs more than a ResourceQuota of its namespace allows.",
    reason="The API server refuses the pods beyond the quota, and those that exist wait for them. "
    "With the resourcequota plugin the gang is never admitted.",
    sources=_SOURCES,
)
def gang_above_resource_quota(cluster: Cluster) -> Findings:
    quotas = defaultdict(list)
    for quota in cluster.of_kind(kinds.RESOURCE_QUOTA):
        quotas[quota.id.namespace].append(quota)
    for workload in volcano_workloads(cluster):
        for quota in quotas.get(workload.resource.id.namespace, ()):
            if workload in pod_groups(cluster) and is_open(cluster, workload):
                yield from islice(_above(cluster, workload, quota), 1)


def _above(cluster: Cluster, workload: Workload, quota: Resource) -> Findings:
    is_scoped = quota["spec"]["scopes"].raw or quota["spec"]["scopeSelector"].raw
    needs = {} if is_scoped else _charged(cluster, workload)
    if _asks_plugin(volcano_conf(cluster, workload)):  # which matches the keys of minResources, and heeds no scope
        needs |= minimum_of(cluster, workload)
    hard = quota["spec"]["hard"]
    for key, most in sorted(hard.resources.items()):
        if (amount := needs.get(key, Decimal(0))) > most:
            needed = amount_of(key.removeprefix("requests.").removeprefix("limits.").removeprefix("count/"), amount)
            needed = f"limits of {needed}" if key.startswith("limits.") else needed
            message = f"{title(workload)} needs {needed} at once; ResourceQuota {quota.name} allows {hard[key].text}"
            yield FindingAt(workload.resource.metadata["name"], message, f"make the gang smaller, or raise {key}")


def _charged(cluster: Cluster, workload: Workload) -> dict[str, Decimal]:
    """What the API server counts for the gang's pods, under each key that it knows."""
    size = pod_groups(cluster)[workload].spec["minMember"].integer(0)
    charged = dict.fromkeys(("pods", "count/pods"), Decimal(size))
    for key, amount in minimum_of(cluster, workload).items():
        if not (name := key.removeprefix("requests.")).startswith(("limits.", "count/")):
            charged[f"requests.{name}"] = amount
        if name in _COMPUTE or name.startswith("hugepages-"):
            charged[name] = amount
    return charged | {f"limits.{name}": _least_limit(workload, name, size) for name in _COMPUTE}


def _least_limit(workload: Workload, name: str, size: int) -> Decimal:
    """Of the `size` pods whose limits are lowest."""
    amounts = []
    for role in workload.roles:
        limits = total(each["resources"]["limits"].resources for each in role.spec["containers"])
        amounts.append((limits.get(name, Decimal(0)), role.count))
    least = Decimal(0)
    for amount, count in sorted(amounts):
        least += amount * min(count, size)
        size = max(size - count, 0)
    return least


def _asks_plugin(conf: SchedulerConf | None) -> bool:
    return conf is not None and any(use.name == "resourcequota" for use in admission(conf).asked)


@rule(
    "resource-quota-key-ignored",
    Severity.WARNING,
    summary="A ResourceQuota names a device in a way that limits nothing.",
    reason="Kubernetes counts a device only as requests.<name>. The bare name binds only through Volcano's "
    "resourcequota plugin, and limits.<name> never does.",
    sources=_SOURCES,
)
def resource_quota_key_ignored(cluster: Cluster) -> Findings:
    if not (quotas := cluster.of_kind(kinds.RESOURCE_QUOTA)):
        return
    requested = (name for workload in workloads(cluster) for role in workload.roles for name in role.requests)
    in_use, has_plugin = {*requested, *all_nodes(cluster).capacity}, any(map(_asks_plugin, scheduler_confs(cluster)))
    for hard in (quota["spec"]["hard"] for quota in quotas):
        amounts = hard.resources
        for key, most in amounts.items():
            name = key.removeprefix("limits.")
            is_device = "/" in name and not _OTHER_KEYS.search(name) and (name in in_use or is_accelerator(name))
            if is_device and not (name == key and has_plugin):
                unless = " without Volcano's resourcequota plugin" if name == key else ""
                message = f"ResourceQuota {hard.resource.name} has the key {key}, which limits nothing{unless}"
                if amounts.get(working := f"requests.{name}", most + 1) <= most:
                    yield FindingAt(hard[key], message, f"remove it: {working} does the work", Severity.INFO)
                else:
                    yield FindingAt(hard[key], message, f"write {working}")
