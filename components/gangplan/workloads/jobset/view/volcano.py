"""A JobSet on Volcano, whose controller sees only Jobs and gives each a PodGroup."""

from collections.abc import Iterable, Mapping, Sequence

from gangplan.kube.field import Field
from gangplan.schedulers.volcano.names import VOLCANO_MIN_MEMBER, VOLCANO_POD_GROUP_KEY, WAITING_TIME_KEYS
from gangplan.schedulers.volcano.view.integration import VolcanoIntegration
from gangplan.view.node_sets import requirements_of
from gangplan.view.places import Place, Places, Setting
from gangplan.view.scheduler import scheduler_answering
from gangplan.view.workload import Role
from gangplan.workloads.jobset.names import JOB_GLOBAL_INDEX, JOB_INDEX
from gangplan.workloads.jobset.view.jobs import ReplicatedJob, jobs_of


class JobSetOnVolcano(VolcanoIntegration):
    def gangs(self) -> Sequence[tuple[tuple[Role, ...], int]]:
        return [
            ((job.one_job(),), job.replicas)
            for job in jobs_of(self.workload)
            if job.count and scheduler_answering(self.cluster, job.spec["schedulerName"].text) == self.scheduler
        ]

    def sub_group_pods(self, policy: Field) -> Mapping[Role, int]:
        """Where each subgroup is one Job of one replicated job."""
        keys, requirements = set(policy["matchLabelKeys"].texts), requirements_of(policy["labelSelector"])
        joined = (
            role for role in self.workload.roles if role.annotations[VOLCANO_POD_GROUP_KEY].text == self.workload.joins
        )
        match [role for role in joined if all(each.holds(role.all_labels) for each in requirements)]:
            case [ReplicatedJob() as job] if keys - job.all_labels.keys() in ({JOB_INDEX}, {JOB_GLOBAL_INDEX}):
                return {job: job.job_size} if policy["subGroupSize"].integer(1) == job.job_size > 0 else {}
        return {}

    def reads_min_member(self) -> bool:
        return True

    def owner_uid(self) -> str:
        return "<uid>"

    def gang_settings(self, places: Places) -> Iterable[Setting]:
        on_job = Place("a Job template's annotations", [self.workload.annotations])
        for setting in super().gang_settings(places):
            is_the_owners = setting.key in (VOLCANO_MIN_MEMBER, *WAITING_TIME_KEYS)
            yield setting._replace(read_in=[on_job]) if is_the_owners else setting
