"""Why a CronJob or a JobFlow does not make its Jobs."""

from enum import Enum, auto
from graphlib import CycleError, TopologicalSorter

from gangplan.findings import did_you_mean, listing
from gangplan.kube.field import Resource
from gangplan.kube.names import created_name
from gangplan.view.obstacles import Obstacle, Obstacles

_LONGEST_CRON_JOB_NAME = 52
_SCHEDULE_FIELDS = 5


class Refusal(Enum):
    CRON_JOB = auto()
    JOB_FLOW = auto()


def cron_job_refusals(cron_job: Resource) -> Obstacles:
    if (length := len(created_name(cron_job.metadata))) > _LONGEST_CRON_JOB_NAME:
        reason = f"has a name of {length} characters, and the most is {_LONGEST_CRON_JOB_NAME}"
        yield Obstacle(Refusal.CRON_JOB, cron_job.metadata["name"], reason, "shorten it")
    schedule = cron_job["spec"]["schedule"]
    if "TZ" in schedule.text:
        yield Obstacle(Refusal.CRON_JOB, schedule, "has a time zone in its schedule", "move it to timeZone")
    elif schedule.text and not schedule.text.startswith("@") and len(schedule.text.split()) != _SCHEDULE_FIELDS:
        reason, fix = "has a schedule that is not five fields", "write minute, hour, day, month and weekday"
        yield Obstacle(Refusal.CRON_JOB, schedule, reason, fix)


def job_flow_refusals(flow: Resource) -> Obstacles:
    needs = {step["name"].text: step["dependsOn"]["targets"] for step in flow["spec"]["flows"]}
    for name, targets in needs.items():
        for target in (each for each in targets if each.text not in needs):
            reason = f"has no step {target.text}, which {name} waits for"
            yield Obstacle(Refusal.JOB_FLOW, target, reason, did_you_mean(target.text, needs))
    try:
        TopologicalSorter({name: targets.texts for name, targets in needs.items()}).prepare()
    except CycleError as error:
        cycle = sorted(set(error.args[1]))
        reason = f"has a cycle of dependsOn through {listing(cycle)}"
        yield Obstacle(Refusal.JOB_FLOW, needs[cycle[0]], reason, "remove one dependency")
