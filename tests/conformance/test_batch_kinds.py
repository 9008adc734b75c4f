"""The PodGroups predicted for CronJobs, JobFlows, SparkApplications and Workflows are those that upstream makes.

Volcano's controller makes the Jobs of its own kinds. For the others, the test makes the pods as their controllers do.
"""

import random
import re

import pytest

from gangplan.inputs.manifests import cluster_of
from gangplan.kube.quantity import parse_quantity
from gangplan.view.workloads import pod_groups
from tests import batch_objects as batch
from tests.conformance.recording import confirm, replayed
from tests.conformance.releases import NEWEST_VOLCANO
from tests.conformance.workloads import GPU, template
from tests.harness import programs
from tests.harness.testbed import KAI_PRIORITIES, priority_class
from tests.harness.upstream import SPARK_OPERATOR
from tests.harness.waiting import wait_until

SHAPES = 8
ON_KAI, ON_VOLCANO = "kai-v0.17.0", "volcano-v1.15.1"
KINDS = {
    ON_KAI: ("CronJob", "SparkApplication", "Workflow"),
    ON_VOLCANO: ("CronJob", "Workflow", "JobFlow", "VcCronJob"),
}
PRIORITIES = [priority_class(name, value) for name, value in KAI_PRIORITIES.items()]
FLOWS = "flow.volcano.sh/v1alpha1"
FURTHER_KINDS = [
    *((FLOWS, "JobFlow"), (FLOWS, "JobTemplate"), ("batch.volcano.sh/v1alpha1", "CronJob")),
    ("argoproj.io/v1alpha1", "Workflow"),
]
# As in KAI's chart, the pod-grouper may not read Spark's kinds.
GROUPER_MAY_USE = ["", "batch", "argoproj.io", "run.ai", "scheduling.run.ai", "scheduling.k8s.io", "kai.scheduler"]


def shape(kind, seed):
    """What is asked for on the object itself, in between, and on each of two sorts of pod."""
    chance = random.Random(seed)
    options = {"queue": ("a", "b"), "priority": ("build", "inference"), "level": (1, 2), "size": (2, 3)}

    def asked():
        return {key: chance.choice(values) for key, values in options.items() if chance.random() < 0.45}

    return {"kind": kind, "own": asked(), "inner": asked(), "pods": [asked(), asked()], "gpus": chance.choice((1, 2))}


def metadata(asked, source):
    def keys(**forms):
        return {key: form.format(asked[name]) for name, (key, form) in forms.items() if name in asked}

    if source == ON_VOLCANO:
        queue, size = "scheduling.volcano.sh/queue-name", "scheduling.volcano.sh/group-min-member"
        tier = "volcano.sh/network-topology-highest-tier"
        return {"labels": {}, "annotations": keys(queue=(queue, "{}"), size=(size, "{}"), level=(tier, "{}"))}
    level, size = "kai.scheduler/topology-required-placement", "kai.scheduler/batch-min-member"
    return {
        "labels": keys(queue=("kai.scheduler/queue", "{}"), priority=("priorityClassName", "{}")),
        "annotations": keys(level=("kai.scheduler/topology", "fabric")) | keys(level=(level, "l{}"), size=(size, "{}")),
    }


def overlaid(*layers):
    return {part: {key: value for each in layers for key, value in each.get(part, {}).items()} for part in layers[0]}


def job_spec(asked, gpus):
    task = {"name": "worker", "replicas": 3, "template": template({GPU: gpus})}
    if gpus > 1:  # a limit alone is not counted in minResources
        task["template"]["spec"]["containers"][0]["resources"]["requests"] = {GPU: gpus}
    spec = {"queue": asked.get("queue", "default"), "minAvailable": asked.get("size", 3), "tasks": [task]}
    spec |= {"priorityClassName": asked["priority"]} if "priority" in asked else {}
    return spec | ({"networkTopology": {"highestTierAllowed": asked["level"]}} if "level" in asked else {})


def objects_of(name, case, source):
    """What the user writes, and the name, metadata and spec of each pod that the test makes for it."""
    own, inner, first, second = (metadata(each, source) for each in (case["own"], case["inner"], *case["pods"]))
    own, gpus, scheduler = own | {"name": name}, case["gpus"], "kai-scheduler" if source == ON_KAI else "volcano"
    spec = template({GPU: gpus}, schedulerName=scheduler, restartPolicy="Never")["spec"]
    if case["kind"] == "CronJob":
        return [batch.cron_job({"metadata": first, "spec": spec}, own, inner)], [("0", first, spec)]
    if case["kind"] == "Workflow":
        steps = {"fit": first, "score": second}
        templates = (batch.step(step, gpus, metadata=each) for step, each in steps.items())
        written = batch.workflow(*templates, metadata=own, schedulerName=scheduler, podMetadata=inner)
        return [written], [(step, overlaid(inner, each), spec) for step, each in steps.items()]
    if case["kind"] == "SparkApplication":
        role = first | {"schedulerName": scheduler}
        of_spark = {"labels": {"spark-app-name": name, "spark-app-selector": f"spark-{name}"}}
        pod = overlaid({"labels": own["labels"], "annotations": {}}, first, of_spark)
        required = {"type": "Scala", "sparkVersion": "4.0.0", "mainApplicationFile": "local:///app.jar"}
        written = batch.spark_application(own, driver=role, executor=role, **required)
        return [written], [("driver", pod, spec), ("exec", pod, spec)]
    specs = [job_spec(each, gpus) for each in case["pods"]]
    if case["kind"] == "VcCronJob":
        return [batch.volcano_cron_job(specs[0], schedule="@every 2s", **own)], []
    templates = [batch.job_template(f"{name}-{index}", each, **inner) for index, each in enumerate(specs)]
    patch = {"jobSpec": job_spec(case["inner"], 8)}
    steps = ({"name": each["metadata"]["name"], "patch": patch} for each in templates)
    return [*templates, batch.job_flow(*steps, **own)], []


def owned_by(owner):
    reference = {key: owner[key] for key in ("apiVersion", "kind")} | {"controller": True}
    return {"ownerReferences": [reference | {key: owner["metadata"][key] for key in ("name", "uid")}]}


def submit(testbed, name, case, source):
    written, pods = objects_of(name, case, source)
    *_, owner = [testbed.api.create(each) for each in written]
    if case["kind"] == "CronJob":
        job = written[0]["spec"]["jobTemplate"]
        job = job | {"metadata": job["metadata"] | {"name": f"{name}-1", **owned_by(owner)}}
        owner = testbed.api.create({"apiVersion": "batch/v1", "kind": "Job", **job})
    for suffix, own, spec in pods:
        pod = {"metadata": own | {"name": f"{name}-{suffix}", **owned_by(owner)}, "spec": spec}
        pod = testbed.api.create({"apiVersion": "v1", "kind": "Pod", **pod})
        wait_until(lambda pod=pod: group_named_by(testbed, pod), "the pod is grouped, as it is before the next is made")


def group_named_by(testbed, pod):
    annotations = testbed.api.get("v1", "Pod", pod["metadata"]["name"])["metadata"].get("annotations", {})
    return annotations.get("pod-group-name") or annotations.get("scheduling.k8s.io/group-name")


def groups_of(testbed, name):
    named = {group_named_by(testbed, pod) for pod in testbed.pods(name)}
    groups = {each["metadata"]["name"]: each["spec"] for each in testbed.pod_groups()}
    own = sorted(each for each in groups if each in named or each.startswith(name))
    runs = {re.sub(r"-\d{8}-.*", "", each): groups[each] for each in own}  # a CronJob may have run twice by now
    return [summary(spec) for spec in runs.values()]


def summary(spec):
    """Volcano repeats minResources under a ResourceQuota's names."""
    amounts = {name: str(parse_quantity(text)) for name, text in spec.get("minResources", {}).items() if name == GPU}
    return {key: value for key, value in sorted((spec | {"minResources": amounts}).items()) if value}


def start_pod_grouper(testbed):
    rbac, name = "rbac.authorization.k8s.io", {"metadata": {"name": "grouper"}}
    rules = [{"apiGroups": GROUPER_MAY_USE, "resources": ["*"], "verbs": ["*"]}]
    binding = {
        "roleRef": {"apiGroup": rbac, "kind": "ClusterRole", "name": "grouper"},
        "subjects": [{"kind": "ServiceAccount", "name": "grouper", "namespace": "default"}],
    }
    testbed.api.apply({"apiVersion": "v1", "kind": "ServiceAccount", **name})
    testbed.api.apply({"apiVersion": f"{rbac}/v1", "kind": "ClusterRole", **name, "rules": rules})
    testbed.api.apply({"apiVersion": f"{rbac}/v1", "kind": "ClusterRoleBinding", **name, **binding})
    testbed.start(programs.kai_controller(testbed.cluster, "podgrouper", "grouper"))


def start_volcano_controller(testbed):
    queue = {"apiVersion": "scheduling.volcano.sh/v1beta1", "kind": "Queue", "spec": {}}
    testbed.apply(queue | {"metadata": {"name": name}} for name in ("default", "a", "b"))
    flags = ["--controllers=+cronjob-controller,+jobflow-controller"]
    testbed.start(programs.volcano_controller(testbed.cluster, NEWEST_VOLCANO, flags))


@pytest.fixture
def testbed(kai):
    for kind in FURTHER_KINDS:
        kai.serve(*kind)
    kai.add_crds(SPARK_OPERATOR)
    kai.apply(PRIORITIES)
    yield kai
    for api_version, kind in (*FURTHER_KINDS, ("batch/v1", "CronJob"), ("batch/v1", "Job")):
        kai.api.request("DELETE", f"/apis/{api_version}/namespaces/default/{kind.lower()}s")


@pytest.mark.cluster
@pytest.mark.parametrize("source", KINDS)
def test_upstream_answers_as_recorded(testbed, source):
    shapes = (shape(kind, f"{source} {kind} {index}") for kind in KINDS[source] for index in range(SHAPES))
    cases = {f"shape{index:02}": case for index, case in enumerate(shapes)}
    (start_pod_grouper if source == ON_KAI else start_volcano_controller)(testbed)

    for name, case in cases.items():
        submit(testbed, name, case, source)

    for name, case in cases.items():
        least = 2 if case["kind"] == "JobFlow" else 1
        wait_until(lambda name=name, least=least: len(groups_of(testbed, name)) >= least, f"{name} has its PodGroups")
    confirm("batch-kinds", source, cases.values(), [groups_of(testbed, name) for name in cases])


@replayed("batch-kinds")
def test_the_prediction_is_what_was_made(source, case, answer):
    cluster = cluster_of([*PRIORITIES, *objects_of("shape", case, source)[0]], {})

    assert [summary(group.body["spec"]) for group in pod_groups(cluster).values()] == answer
