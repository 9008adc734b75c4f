"""Volcano's schedulers as `policies` and `volcano.scheduler`, and who is to manage the base one."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from gangplan.findings import Finding
from gangplan.importer.readings import EXTERNAL, Choice, Reading, finding_at
from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.kube.names import is_dns_label
from gangplan.kube.objects import ObjectId
from gangplan.rules.importing import ASSUMED_SETTING
from gangplan.schedulers.volcano.compiler.scheduler import SETTINGS_AT
from gangplan.schedulers.volcano.compiler.scheduler_flags import SAMPLING
from gangplan.schedulers.volcano.importer.policies import inert_keys_left_out, policy_entry
from gangplan.schedulers.volcano.importer.queues import policy_of
from gangplan.schedulers.volcano.importer.scheduler_settings import scheduler_settings
from gangplan.schedulers.volcano.names import BASE_POLICY, CONTROLLER_CONF, ROUTE_PREFIX, SCHEDULER_CONF, scheduler_name
from gangplan.schedulers.volcano.view.deployments import Scheduler, schedulers
from gangplan.schedulers.volcano.view.queues import volcano_queues
from gangplan.source.tree import KeyPath
from gangplan.spec import Kubernetes, Volcano
from gangplan.view.cluster import Cluster

_NAMED_BY_CHART = re.compile("(.{1,45})-(?:scheduler|scheduler-configmap|controller-configmap)")


def installation(cluster: Cluster) -> Volcano:
    """Volcano's version, Helm release and namespace. The chart names its objects after the release."""
    usual = Volcano(version=str(cluster.releases["volcano"].version))
    config_maps = cluster.of_kind(kinds.CONFIG_MAP)
    names = [
        each.metadata["name"] for each in config_maps if each["data"][SCHEDULER_CONF] or each["data"][CONTROLLER_CONF]
    ]
    deployments = filter(None, (each.deployment for each in schedulers(cluster)))
    names += [deployment["spec"]["template"]["spec"]["serviceAccountName"] for deployment in deployments]
    for name in sorted(names, key=lambda name: "-scheduler" not in name.text):
        match, namespace = _NAMED_BY_CHART.fullmatch(name.text), name.resource.id.namespace or usual.namespace
        if match and is_dns_label(match[1]) and is_dns_label(namespace):
            return Volcano(version=usual.version, release=match[1], namespace=namespace)
    return usual


class Schedulers:
    """The schedulers share settings and inherit from one another, so one reading covers them all."""

    def __init__(self, cluster: Cluster) -> None:
        self._cluster, self._volcano = cluster, installation(cluster)
        self._named = sorted({policy_of(queue) for queue in volcano_queues(cluster).queues.values()} - {""})
        readable = [each for each in schedulers(cluster) if each.conf and not each.conf.rejection and not each.values]
        by_name = {tuple(each.names): each for each in readable if each.deployment}
        alone = (each for each in readable if each.conf and each.conf.config_map.name.endswith("-scheduler-configmap"))
        self._base = by_name.get((scheduler_name(BASE_POLICY),)) or next(alone, None)
        self._further = {name: each for name in self._named if (each := by_name.get((scheduler_name(name),)))}

    @cached_property
    def companions(self) -> Sequence[Resource]:
        """What the chart makes beside the scheduler's Deployment and ConfigMap."""
        account = f"{self._volcano.release}-scheduler"
        return self._find(
            (kinds.SERVICE_ACCOUNT, account),
            ((kinds.RBAC_GROUP, "ClusterRole"), account),
            ((kinds.RBAC_GROUP, "ClusterRoleBinding"), f"{account}-role"),
            (kinds.SERVICE, f"{account}-service"),
        )

    def choice(self) -> Choice:
        """gangplan takes the base scheduler over only if all of it is in the input, since it would add the rest."""
        managers = ["gangplan", "chart"] if self._is_whole else ["chart"] if self._base else []
        for manager in (*managers, None):
            if self._further:
                yield self._reading(manager, self._further)
            yield self._reading(manager, {})

    def why_left_to_chart(self, failures: Mapping[ObjectId, str]) -> Finding:
        assert self._base
        assert self._base.conf
        missing = "account, role, binding or Service" if self._base.deployment else "Deployment"
        cause, cure = f"the input lacks its {missing}", "import all that helm get manifest prints"
        if self._is_whole:
            cause = failures[self.companions[0].id]
            cure = "remove managedBy, and see with gangplan diff what that changes"
        message = f"the scheduler is left to Volcano's chart, with managedBy: chart, because {cause}"
        fix = f"see that gangplan render --format values agrees with your values, replicas too; to hand it over, {cure}"
        return finding_at(ASSUMED_SETTING, self._base.conf.config_map, message, fix)

    @property
    def _is_whole(self) -> bool:
        return bool(self._base and self._base.deployment) and len(self.companions) == 4

    def _reading(self, manager: str | None, further: Mapping[str, Scheduler]) -> Reading:
        base = self._base if manager else None
        chosen = {**({BASE_POLICY: base} if base else {}), **further}
        entries: dict[KeyPath, Any] = {("policies", name): EXTERNAL for name in self._named}
        if further and not base:
            entries["policies", BASE_POLICY] = EXTERNAL
        claims = [*self.companions] if manager == "gangplan" else []
        findings: list[Finding] = []
        for name, scheduler in chosen.items():
            assert scheduler.conf
            entries["policies", name] = policy_entry(scheduler.conf, base.conf if base and name in further else None)
            claims += filter(None, (scheduler.conf.config_map, scheduler.deployment))
            findings += inert_keys_left_out(scheduler.conf)
        if chosen:
            entries[SETTINGS_AT] = self._settings(chosen, by_chart=manager == "chart")
        routing_kinds = (kinds.MUTATING_POLICY, kinds.MUTATING_POLICY_BINDING)
        routes = self._find(*((kind, ROUTE_PREFIX + name) for name in further for kind in routing_kinds))
        return Reading(entries | _routing(routes), [*claims, *routes], findings)

    def _settings(self, chosen: Mapping[str, Scheduler], *, by_chart: bool) -> dict[str, Any]:
        settings: dict[str, Any] = {"managedBy": "chart"} if by_chart else {}
        if running := {name: each for name, each in chosen.items() if each.deployment}:
            return settings | scheduler_settings(running, self._volcano, by_chart=by_chart and BASE_POLICY in running)
        conf = chosen[BASE_POLICY].conf
        can_sample = conf and "network-topology-aware" in conf.plugins and conf.release.chart_key(SAMPLING)
        return settings | ({"percentageNodesToFind": 0} if can_sample else {})

    def _find(self, *wanted: tuple[kinds.GroupKind, str]) -> list[Resource]:
        return [each for kind, name in wanted for each in self._cluster.of_kind(kind) if each.name == name]


def _routing(routes: Sequence[Resource]) -> dict[KeyPath, Any]:
    if not routes:
        return {}
    entries: dict[KeyPath, Any] = {("volcano", "routing"): "admissionPolicy"}
    trait = "mutating-policy-" + routes[0]["apiVersion"].text.rpartition("/")[2]
    usual = Kubernetes().upstream
    if trait in usual.product.traits and not usual.has(trait):
        entries["kubernetes", "version"] = usual.product.traits[trait].versions.ranges[0][0].line
    return entries
