"""A spec that stays deployed while Ray clusters come and go, for tests that try many workloads."""

import yaml

from gangplan.plan import plan_value
from tests.conformance.deploying import WORKLOAD_KINDS
from tests.harness.waiting import wait_until


def scheduler_of(source):
    """The start of a spec. `source` is a release such as `volcano-v1.15.1`. Short cycles keep the tests short."""
    project, version = source.split("-")
    settings = {"version": version}
    if project == "volcano":
        settings["scheduler"] = {"flags": {"schedule-period": "300ms"}}
    return {"apiVersion": "gangplan/v1", project: settings}


def spec_for(source, world, ray, batch_scheduler="volcano"):
    spec = scheduler_of(source)
    kuberay = {"version": "v1.7.0", "batchScheduler": batch_scheduler if "volcano" in spec else "none"}
    return {**spec, "kuberay": kuberay, "ray": ray, **world}


def submit(testbed, spec, name):
    """Applies one of the spec's Ray clusters, even if gangplan finds an error, and waits for its pods and PodGroup."""
    manifests = (each for each in plan_value(spec).compiled.emitted if each.entry == ("ray", name))
    objects = [yaml.safe_load(each.text) for each in manifests if each.id.kind in WORKLOAD_KINDS]
    groups = objects[-1]["spec"]["workerGroupSpecs"]
    size = 1 + sum(group["replicas"] * group.get("numOfHosts", 1) for group in groups)
    testbed.apply(objects)
    wait_until(lambda: len(testbed.pods(name)) >= size, f"the operator has made the pods of {name}")
    # A slow pod-grouper would pass for a scheduler that has nothing more to do.
    wait_until(lambda: any(f"-{name}-" in each["metadata"]["name"] for each in testbed.pod_groups()), "it is a gang")
    return size
