"""The sizes, names and dependencies of a Job's tasks."""

from graphlib import CycleError, TopologicalSorter

from gangplan.catalogue import Release
from gangplan.findings import did_you_mean, listing, nearest
from gangplan.kube.field import Field
from gangplan.kube.names import is_dns_label, to_dns_label
from gangplan.rules.engine import FindingAt, Findings
from gangplan.workloads.volcano_job.rules.admission.repeats import repeats
from gangplan.workloads.volcano_job.view.jobs import is_sized_by_partitions, named_tasks, task_minimum

_LONGEST_POD_NAME = 63


def size_findings(release: Release, spec: Field) -> Findings:
    is_misspelt = not spec["tasks"] and nearest("tasks", spec.entries().keys() - {"tasks"})
    if spec["tasks"].raw in (None, []) and not is_misspelt:
        yield FindingAt(spec["tasks"], "has no task", "add one under spec.tasks")
    for name, task in named_tasks(spec):
        if (replicas := task["replicas"].integer(-1) if task["replicas"] else 0) < 0:  # a finding of its own
            continue
        has, policy, written = f"has {replicas} replicas of {name}", task["partitionPolicy"], task["minAvailable"]
        count, size, fewest = (policy[key].integer(0) for key in ("totalPartitions", "partitionSize", "minPartitions"))
        least = task_minimum(release, task)
        if written.integer(0) > replicas:
            yield FindingAt(written, f"{has}, but its minAvailable is {least}", "add replicas, or lower minAvailable")
        elif min(count, size) <= 0:
            continue
        elif count * size != replicas:
            message = f"{has}, but totalPartitions {count} of partitionSize {size} make {count * size}"
            yield FindingAt(policy, message, f"set replicas: {count * size}, or change the partitions")
        elif fewest > count:
            message = f"has minPartitions {fewest} in {name}, but totalPartitions is {count}"
            yield FindingAt(policy["minPartitions"], message, f"use {count} or less")
        elif is_sized_by_partitions(release, task) and least != fewest * size:
            message = f"has minAvailable {least} in {name}, but minPartitions {fewest} of partitionSize {size} make"
            yield FindingAt(written, f"{message} {fewest * size}", "remove minAvailable, and set minPartitions")


def task_name_findings(spec: Field, job: str) -> Findings:
    seen = set()
    for index, (name, task) in enumerate(named_tasks(spec)):
        if name in seen:
            yield FindingAt(task["name"], f"has two tasks named {name}", "rename one of them")
        elif not is_dns_label(name):
            fix = f"rename it to {to_dns_label(name) or 'worker'}"
            yield FindingAt(task["name"], f"has a task named {name}, which is no DNS label", fix)
        elif (length := len(f"{job}-{name}-{index}")) > _LONGEST_POD_NAME:
            message = f"gives the pods of {name} names of {length} characters, and the most is {_LONGEST_POD_NAME}"
            yield FindingAt(
                task["name"], message, f"shorten the Job's or the task's name by {length - _LONGEST_POD_NAME}"
            )
        seen.add(name)


def dependency_findings(spec: Field) -> Findings:
    needs = {name: task["dependsOn"]["name"] for name, task in named_tasks(spec)}
    for others in needs.values():
        for other in (each for each in others if each.text not in needs):
            yield FindingAt(other, f"has no task {other.text}, which dependsOn names", did_you_mean(other.text, needs))
        for other in repeats(others):
            yield FindingAt(other, f"has {other.text} twice in one dependsOn, which counts as a cycle", "name it once")
    try:
        TopologicalSorter({name: others.texts for name, others in needs.items()}).prepare()
    except CycleError as error:
        cycle = sorted(set(error.args[1]))
        yield FindingAt(needs[cycle[0]], f"has a cycle of dependsOn through {listing(cycle)}", "remove one dependency")
