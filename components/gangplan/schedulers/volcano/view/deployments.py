"""The Volcano schedulers that run, each with its configuration and its flags."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from gangplan.catalogue import Release
from gangplan.kube.field import Field, Resource
from gangplan.kube.objects import ObjectId
from gangplan.schedulers.volcano.names import BASE_SCHEDULER, POLICY_CONFIG_MAP_PREFIX, SCHEDULER_CONF
from gangplan.schedulers.volcano.view.chart import scheduler_values, value_named
from gangplan.schedulers.volcano.view.command_line import volcano_flags
from gangplan.schedulers.volcano.view.scheduler_conf import SchedulerConf, scheduler_confs, volcano_with_extensions
from gangplan.source.scalars import as_text
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.containers import Given, deployed_containers


@dataclass(eq=False)
class Scheduler:
    """The input may hold only its configuration, only its Deployment, or the chart's values for both."""

    release: Release
    conf: SchedulerConf | None
    deployment: Resource | None = None
    container: Field | None = None
    values: Resource | None = None

    @cached_property
    def given(self) -> Sequence[Given]:
        if self.values:
            return list(_flags_by_chart(self.values, self.release))
        return list(volcano_flags(self.container, "vc-scheduler", self.release.product.flags)) if self.container else []

    @cached_property
    def flags(self) -> Mapping[str, list[tuple[str, Field]]]:
        """Each flag's values, with the arguments that give them."""
        flags: dict[str, list[tuple[str, Field]]] = {}
        for each in self.given:
            flags.setdefault(each.name, []).append((each.value or "", each.at))
        return flags

    def flag(self, name: str) -> Given | None:
        """The last time that it is given, which is the one that counts."""
        return next((each for each in reversed(self.given) if each.name == name), None)

    @property
    def names(self) -> list[str]:
        """The values of `schedulerName` that it answers to."""
        return [name for name, _ in self.flags.get("scheduler-name", ())] or [BASE_SCHEDULER]

    @property
    def is_base(self) -> bool:
        return BASE_SCHEDULER in self.names

    @property
    def replicas(self) -> Field | None:
        if self.values:
            return self.values["custom"]["scheduler_replicas"]
        return self.deployment["spec"]["replicas"] if self.deployment else None

    @cached_property
    def conf_mount(self) -> Field | None:
        """The volume mount that holds the file which --scheduler-conf names."""
        if not (self.container and (flag := self.flag("scheduler-conf"))):
            return None
        file, mounts = PurePosixPath(flag.value or ""), self.container["volumeMounts"]
        holders = (each for each in mounts if file.is_relative_to(each["mountPath"].text))
        return max(holders, key=lambda each: len(each["mountPath"].text), default=None)

    @property
    def volumes(self) -> list[Field]:
        """The one behind `conf_mount` if there is one, else all."""
        volumes = list(self.deployment["spec"]["template"]["spec"]["volumes"]) if self.deployment else []
        return [each for each in volumes if not self.conf_mount or each["name"].text == self.conf_mount["name"].text]


@per_cluster
def schedulers(cluster: Cluster) -> Sequence[Scheduler]:
    confs, release = scheduler_confs(cluster), volcano_with_extensions(cluster)
    found = []
    for container in filter(_is_scheduler, deployed_containers(cluster)):
        volumes = Scheduler(release, None, container.resource, container).volumes
        conf = next((each for each in confs for volume in volumes if mounts(volume, each.config_map)), None)
        found.append(Scheduler(conf.release if conf else release, conf, container.resource, container))
    for values in scheduler_values(cluster):
        conf = next((each for each in confs if each.config_map is values), None)
        if conf or any("scheduler_" in key for key in values["custom"].entries()):
            found.append(Scheduler(release, conf, values=values))
    mounted = {scheduler.conf for scheduler in found}
    base = {each.conf.config_map.name for each in found if each.deployment and each.conf and each.is_base}
    return found + [Scheduler(conf.release, conf) for conf in confs if conf not in mounted and _may_run(conf, base)]


@per_cluster
def schedulers_by_deployment(cluster: Cluster) -> Mapping[ObjectId, Scheduler]:
    return {each.deployment.id: each for each in schedulers(cluster) if each.deployment}


def _may_run(conf: SchedulerConf, base: Collection[str]) -> bool:
    """Whether a ConfigMap that nothing here mounts may be that of the base scheduler, outside the input."""
    name = conf.config_map.name
    return name in base if base else not name.startswith(POLICY_CONFIG_MAP_PREFIX)


def mounts(volume: Field, config_map: Resource) -> bool:
    """A manifest without a namespace may be applied to any."""
    names = [volume["configMap"]["name"], *(each["configMap"]["name"] for each in volume["projected"]["sources"])]
    namespaces = {volume.resource.id.namespace, config_map.id.namespace} - {""}
    return len(namespaces) <= 1 and any(name and name.text == config_map.name for name in names)


def is_only_scheduler(cluster: Cluster) -> bool:
    return len(schedulers(cluster)) < 2


def conf_named(cluster: Cluster, scheduler_name: str = BASE_SCHEDULER) -> SchedulerConf | None:
    """The configuration behind a scheduler name, unless the input has none, several, or one that cannot be read."""
    confs = _confs_by_name(cluster).get(scheduler_name, ())
    return confs[0] if len(confs) == 1 and confs[0].is_readable else None


@per_cluster
def _confs_by_name(cluster: Cluster) -> Mapping[str, Sequence[SchedulerConf]]:
    confs: dict[str, list[SchedulerConf]] = {}
    for scheduler in schedulers(cluster):
        for name in scheduler.names:
            if scheduler.conf and scheduler.conf not in confs.setdefault(name, []):
                confs[name].append(scheduler.conf)
    return confs


def _is_scheduler(container: Field) -> bool:
    """Other schedulers, and Volcano's agent scheduler, have a --scheduler-conf too, for another kind of file."""
    words = [*container["command"].texts, *container["args"].texts]
    is_named = any("vc-scheduler" in word for word in (container["image"].text, *words[:1]))
    has_flag = any("--scheduler-conf" in word for word in words)
    return is_named or (has_flag and any(SCHEDULER_CONF in word for word in words))


def _flags_by_chart(values: Resource, release: Release) -> Iterator[Given]:
    yield Given("enable-healthz", "true", values)
    yield Given("scheduler-conf", f"/volcano.scheduler/{SCHEDULER_CONF}", values)
    for flag in release.product.flags:
        if key := release.chart_key(flag):
            field = value_named(values, key)
            section, name = key.split(".")
            value = field.value if field.text else release.product.chart_values[section].fields[name].default
            if value is not None:
                yield Given(flag, as_text(value), field)
