"""A JobSet on Volcano, whose controller sees only Jobs and gives each a PodGroup."""

from collections.abc import Iterable, Sequence

from gangplan.schedulers.volcano.names import VOLCANO_MIN_MEMBER, WAITING_TIME_KEYS
from gangplan.schedulers.volcano.view.integration import VolcanoIntegration
from gangplan.view.places import Place, Places, Setting
from gangplan.view.scheduler import scheduler_answering
from gangplan.view.workload import Role
from gangplan.workloads.jobset.view.jobs import jobs_of


class JobSetOnVolcano(VolcanoIntegration):
    def gangs(self) -> Sequence[tuple[tuple[Role, ...], int]]:
        return [
            ((job.one_job(),), job.replicas)
            for job in jobs_of(self.workload)
            if job.count and scheduler_answering(self.cluster, job.spec["schedulerName"].text) == self.scheduler
        ]

    def reads_min_member(self) -> bool:
        return True

    def owner_uid(self) -> str:
        return "<uid>"

    def gang_settings(self, places: Places) -> Iterable[Setting]:
        on_job = Place("a Job template's annotations", [self.workload.annotations])
        for setting in super().gang_settings(places):
            is_the_owners = setting.key in (VOLCANO_MIN_MEMBER, *WAITING_TIME_KEYS)
            yield setting._replace(read_in=[on_job]) if is_the_owners else setting
