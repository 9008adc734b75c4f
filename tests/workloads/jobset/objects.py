"""Small JobSets, and what gangplan says of them."""

import json

import yaml
from click.testing import CliRunner

from gangplan.cli import main

KAI_MINIMUM, VOLCANO_MINIMUM = "kai.scheduler/batch-min-member", "scheduling.volcano.sh/group-min-member"
VOLCANO_QUEUE, KAI_QUEUE = "scheduling.volcano.sh/queue-name", "kai.scheduler/queue"
GPU = "nvidia.com/gpu"


def job(name, scheduler, pods=1, *, gpus=8, on_job=None, on_pods=None, **entry):
    resources = {"limits": {GPU: gpus}, "requests": {GPU: gpus}}
    spec = {"schedulerName": scheduler, "containers": [{"name": "node", "image": "app", "resources": resources}]}
    pod = {"metadata": {"annotations": on_pods or {}}, "spec": spec}
    sizes = {"parallelism": pods, "completions": pods}
    return {
        "name": name,
        "template": {"metadata": {"annotations": on_job or {}}, "spec": sizes | {"template": pod}},
        **entry,
    }


def job_set(*jobs, annotations=None, name="train", **spec):
    metadata = {"name": name, "labels": {}, "annotations": annotations or {}}
    if jobs[0]["template"]["spec"]["template"]["spec"]["schedulerName"] == "kai-scheduler":
        metadata["labels"] = {KAI_QUEUE: "default-queue"}
    header = {"apiVersion": "jobset.x-k8s.io/v1alpha2", "kind": "JobSet"}
    return header | {"metadata": metadata, "spec": {"replicatedJobs": list(jobs), **spec}}


def unplaced(*jobs):
    manifest = job_set(*jobs, name="a")
    for each in jobs:
        del each["template"]["spec"]["template"]["spec"]["schedulerName"]
    return manifest


def slices(replicas, pods):
    return unplaced(job("workers", "", pods, replicas=replicas))


def racks(*sizes):
    levels = {"levels": [{"nodeLabel": "rack"}]}
    yield {"apiVersion": "kai.scheduler/v1alpha1", "kind": "Topology", "metadata": {"name": "fabric"}, "spec": levels}
    for rack, size in enumerate(sizes):
        for index in range(size):
            metadata = {"name": f"r{rack}-{index}", "labels": {"rack": f"r{rack}"}}
            yield {
                "apiVersion": "v1",
                "kind": "Node",
                "metadata": metadata,
                "status": {"allocatable": {GPU: 8, "pods": 9}},
            }


def run(command, objects, *flags):
    text = yaml.safe_dump_all(json.loads(json.dumps(list(objects))))
    return CliRunner().invoke(main, [command, "-", *flags], input=text, catch_exceptions=False).stdout


def report(command, objects, *flags):
    return json.loads(run(command, objects, "--format=json", *flags))


def rules(objects, *flags):
    return [each["rule"] for each in report("check", objects, *flags)["findings"]]


def explained(objects, *flags):
    (workload,) = report("explain", objects, *flags)["workloads"]
    return workload
