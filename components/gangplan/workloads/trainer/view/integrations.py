"""Where a TrainJob is scheduled otherwise than the JobSet that it becomes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from gangplan.kube.field import Field, Resource
from gangplan.kube.pods import pod_requests, written_requests
from gangplan.kube.quantity import Resources, format_resources, times, total
from gangplan.schedulers.volcano.names import (
    TIER_KEYS,
    TOPOLOGY_MODE,
    VOLCANO_POD_QUEUE_KEY,
    VOLCANO_QUEUE_KEYS,
)
from gangplan.schedulers.volcano.view.integration import VolcanoIntegration, network_topology
from gangplan.schedulers.volcano.view.queues import DEFAULT
from gangplan.view.places import Place, Places, Setting
from gangplan.view.pod_group import PodGroup, Sourced
from gangplan.view.workload import Workload, first_set, implied
from gangplan.workloads.jobset.view.jobs import JobSetWorkload, ReplicatedJob, job_set_of, jobs_of
from gangplan.workloads.jobset.view.kai import JobSetOnKai

JOB_SET_PLACE = "the JobSet template's"


@dataclass(eq=False, kw_only=True)
class TrainJobWorkload(JobSetWorkload):
    runtime: Resource

    def inner_metadata(self) -> dict[str, list[Field]]:
        return {JOB_SET_PLACE: [self.job_set["metadata"]], **super().inner_metadata()}


def volcano_policy(runtime: Resource) -> Field:
    return runtime["spec"]["podGroupPolicy"]["volcano"]


def _runtime(workload: Workload) -> Resource:
    assert isinstance(workload, TrainJobWorkload)
    return workload.runtime


class TrainJobOnVolcano(VolcanoIntegration):
    """Under a runtime with `podGroupPolicy.volcano`."""

    makes_pod_group = True
    tier_place = "highestTierAllowed in the runtime's podGroupPolicy"

    def queue(self) -> Field:
        asked = job_set_of(self.workload)["metadata"]["annotations"][VOLCANO_POD_QUEUE_KEY]
        return first_set([asked], implied(self.workload.resource, DEFAULT))

    def priority_class(self) -> Field:
        asked = (role.spec["priorityClassName"] for role in reversed(self.workload.roles))
        return first_set(asked, implied(self.workload.resource, None))

    def pod_group_name(self) -> str:
        return self.workload.name

    def pod_group(self) -> PodGroup:
        workload, policy = self.workload, volcano_policy(_runtime(self.workload))
        if workload.pod_group and not workload.resource["spec"]["suspend"].boolean(False):
            return self.written_pod_group(workload.pod_group)
        jobs, asked, topology = jobs_of(workload), policy["networkTopology"], None
        if asked:
            topology = network_topology(self.cluster, asked, asked["mode"].text, asked["highestTierAllowed"])
            topology.value["highestTierAllowed"] = topology.value["highestTierAllowed"] or 1
        fields = {
            "minMember": Sourced(sum(job.parallelism for job in jobs), policy),
            "minResources": format_resources(total(times(self._counted(job), job.parallelism) for job in jobs)),
            "networkTopology": topology,
        }
        return self.named(workload.name, fields)

    def _counted(self, job: ReplicatedJob) -> Resources:
        if self.cluster.releases["trainer"].has("resources-counted"):
            return pod_requests(job.spec, read=written_requests)
        entries = _runtime(self.workload)["spec"]["template"]["spec"]["replicatedJobs"]
        own = next(each for each in entries if each["name"].text == job.name)
        return pod_requests(own["template"]["spec"]["template"]["spec"], read=written_requests)

    def gang_settings(self, places: Places) -> Iterable[Setting]:
        policy = volcano_policy(_runtime(self.workload))
        words = "spec.template.metadata.annotations of the runtime, or of a patch in runtimePatches"
        on_job_set = Place(words, [job_set_of(self.workload)["metadata"]["annotations"]])
        in_policy = [Place("the runtime's podGroupPolicy.volcano.networkTopology", [policy["networkTopology"]])]
        yield Setting(VOLCANO_POD_QUEUE_KEY, [on_job_set], VOLCANO_QUEUE_KEYS)
        yield Setting("mode", in_policy, (TOPOLOGY_MODE,))
        yield Setting("highestTierAllowed", in_policy, TIER_KEYS)


class TrainJobOnKai(JobSetOnKai):
    def job_set_uid(self) -> str:
        return "<uid>"

    def settings(self) -> Iterator[Setting]:
        """What is read on the TrainJob is read on its JobSet too."""
        places, metadata = Places.of(self.workload), job_set_of(self.workload)["metadata"]
        parts = {places.labels.words: "labels", places.annotations.words: "annotations"}
        for setting in super().settings():
            own = (parts[place.words] for place in setting.read_in if place.words in parts)
            further = [Place(f"{JOB_SET_PLACE} {part}", [metadata[part]]) for part in own]
            yield setting._replace(read_in=[*setting.read_in, *further])
