"""A SparkApplication's roles, and the PodGroups that it gets."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import Any

from gangplan.kube.field import Field, Resource
from gangplan.kube.quantity import format_resources
from gangplan.schedulers.kai.names import KAI_SKIP_GROUPER
from gangplan.schedulers.kai.view.integration import KaiIntegration
from gangplan.schedulers.volcano.names import VOLCANO_MIN_MEMBER, VOLCANO_POD_GROUP_KEY, VOLCANO_QUEUE_KEYS
from gangplan.schedulers.volcano.view.integration import VolcanoIntegration
from gangplan.schedulers.volcano.view.queues import DEFAULT
from gangplan.view.cluster import Cluster
from gangplan.view.edits import fixed_except
from gangplan.view.integration import Integration
from gangplan.view.obstacles import Obstacle, Reason
from gangplan.view.places import Place, Places, Setting
from gangplan.view.pod_group import PodGroup, Sourced
from gangplan.view.scheduler import SchedulerView
from gangplan.view.workload import Role, Workload, first_set, implied
from gangplan.view.workload_kind import WorkloadKind
from gangplan.workloads.spark.view import operator
from gangplan.workloads.spark.view.pods import DRIVER, spark_roles
from gangplan.workloads.spark.view.reserved import reserved_by_operator
from gangplan.workloads.spark.view.working_gang import DriverAndExecutors


class SparkCause(Enum):
    BATCH_SCHEDULER = auto()
    WAITS_FOR_DRIVER = auto()


class SparkByOperator(DriverAndExecutors, VolcanoIntegration):
    makes_pod_group = True

    @property
    def options(self) -> Field:
        return self.workload.resource["spec"]["batchSchedulerOptions"]

    def queue(self) -> Field:
        return first_set([self.options["queue"]], implied(self.workload.resource, DEFAULT))

    def priority_class(self) -> Field:
        return self.options["priorityClassName"]

    def pod_group_name(self) -> str:
        return operators_pod_group(self.workload.resource)

    def pod_group(self) -> PodGroup:
        reserved = format_resources(reserved_by_operator(self.workload.resource))
        fields = {"minMember": 1, "minResources": Sourced(reserved, self.options["resources"])}
        return self.named(self.pod_group_name(), fields)

    def gang_settings(self, places: Places) -> Iterable[Setting]:
        yield Setting("queue", [Place("spec.batchSchedulerOptions", [self.options])], VOLCANO_QUEUE_KEYS)


class SparkOnVolcano(DriverAndExecutors, VolcanoIntegration):
    def gangs(self) -> Sequence[tuple[tuple[Role, ...], int]]:
        """The application controls the driver, and the driver its executors."""
        return [((role,), 1) for role in self.workload.roles]

    def owner_uid(self) -> str:
        return super().owner_uid() if self.workload.roles[0].name == DRIVER else "<driver's uid>"

    def gang_settings(self, places: Places) -> Iterable[Setting]:
        settings = super().gang_settings(_with_roles_named(places))
        return (each for each in settings if each.key != VOLCANO_MIN_MEMBER)

    def rejections(self) -> Iterable[Reason]:
        spec = self.workload.resource["spec"]
        if has_feature_step(self.workload.resource):
            yield "Spark makes its PodGroup itself, from a file that is not in the input"
        elif spec["batchSchedulerOptions"] and may_have_a_default(self.cluster, self.workload.resource):
            yield f"its batchSchedulerOptions count only if the operator has --{operator.DEFAULT}=volcano"


class SparkOnKai(DriverAndExecutors, KaiIntegration):
    """The pod-grouper may not read the application, so it takes each pod for its own top owner."""

    def pod_group(self) -> PodGroup:
        return self.named("spark-<application id>", {"minMember": 1})

    def settings(self) -> Iterator[Setting]:
        places = Places.of(self.workload)
        on_roles = [_with_roles_named(places).pod_annotations]
        yield Setting(KAI_SKIP_GROUPER, on_roles)
        for each in super().settings():
            is_annotation = each.read_in[0].words in (places.annotations.words, places.pod_annotations.words)
            yield each._replace(read_in=on_roles) if is_annotation else each


class Spark(WorkloadKind):
    group_kinds = (operator.APPLICATION,)
    integrations = (SparkOnVolcano, SparkOnKai)
    is_whole_gang = True
    needs_every_role = True
    may_mix_schedulers = True

    def roles(self, resource: Resource) -> tuple[Role, ...]:
        return spark_roles(resource)

    def integration(self, cluster: Cluster, workload: Workload) -> type[Integration] | None:
        is_operators = workload.scheduler == "volcano" and operator_makes_pod_group(cluster, workload.resource)
        return SparkByOperator if is_operators else super().integration(cluster, workload)

    def gang_metadata(self, workload: Workload) -> Field:
        return workload.roles[0].template["metadata"]

    def rejections(self, cluster: Cluster, workload: Workload) -> Iterable[Reason]:
        name, is_on = workload.resource["spec"]["batchScheduler"], operator.is_batch_scheduling_on(cluster)
        known = ("", "volcano", *operator.flag_value(cluster, operator.FURTHER_NAMES).split(","))
        if is_on and name.text not in known:
            reason = f"has batchScheduler {name.text}, which the operator does not know, so its submission fails"
            fix = f"remove it, and set schedulerName: {name.text} on the driver and the executor"
            yield Obstacle(SparkCause.BATCH_SCHEDULER, name, reason, fix)
        elif is_on is None and name.text not in known:
            yield f"its submission fails for batchScheduler {name.text} if the operator has --{operator.ENABLE}"

    def fixed_at_start(self, body: Mapping[str, Any]) -> Mapping[str, Any]:
        """An edit to its spec runs it anew."""
        return fixed_except(body, "*")

    def obstacles(self, cluster: Cluster, workload: Workload, group: PodGroup) -> Iterable[Reason]:
        key, first = SchedulerView.registered()[str(workload.scheduler)].pod_group_key, workload.roles[0]
        in_sub_groups = sum(each["minMember"].integer(0) for each in group.spec["subGroups"])
        size = in_sub_groups or group.spec["minMember"].integer(1)
        if size > 1 and first.name == DRIVER and first.annotations[key].text == workload.joins:
            reason = f"waits for {size} pods, but its driver creates the executors only once it runs"
            fix = f"set minMember: 1 in PodGroup {workload.joins}"
            yield Obstacle(SparkCause.WAITS_FOR_DRIVER, group.source(group.spec["minMember"]), reason, fix)

    def is_elastic(self, resource: Resource) -> bool:
        return resource["spec"]["dynamicAllocation"]["enabled"].boolean(False)


def operator_makes_pod_group(cluster: Cluster, application: Resource) -> bool:
    """Its batch scheduling is taken to be on, unless the input says otherwise."""
    spec = application["spec"]
    first = {"": DRIVER, "cluster": DRIVER, "client": "executor"}.get(spec["mode"].text)
    if not first or spec[first]["annotations"][VOLCANO_POD_GROUP_KEY]:
        return False
    is_off = operator.is_batch_scheduling_on(cluster) is False
    return not is_off and operator.batch_scheduler(cluster, application) == "volcano"


def may_have_a_default(cluster: Cluster, application: Resource) -> bool:
    """Whether it names no batch scheduler, and the input does not show whether the operator gives it one."""
    is_open = operator.controller_flags(cluster) is None and operator.is_batch_scheduling_on(cluster) is not False
    return is_open and not application["spec"]["batchScheduler"].text


def operators_pod_group(application: Resource) -> str:
    return f"spark-{application.name}-pg"


def has_feature_step(application: Resource) -> bool:
    return any("VolcanoFeatureStep" in value for value in application["spec"]["sparkConf"].text_map.values())


def _with_roles_named(places: Places) -> Places:
    words = "the annotations of both the driver and the executor"
    return places._replace(pod_annotations=places.pod_annotations._replace(words=words))
