"""JobSets get the PodGroups that gangplan predicts, and start unless it says that they never do.

The controllers, JobSet's webhooks and the schedulers are real. Trainer is not: a TrainJob is given its JobSet here.
"""

import json
import random
import re
import shutil
import time
from contextlib import contextmanager

import pytest

from gangplan.analysis.verdicts import Answer, object_verdict
from gangplan.inputs.manifests import cluster_of
from gangplan.kube.quantity import parse_quantity
from gangplan.plan import plan_value
from gangplan.view.workloads import pod_groups, workloads
from tests.compiler.placed import KAI, RACK, SPINE, VOLCANO, spec_of
from tests.conformance.deploying import prepare, rendered
from tests.conformance.recording import confirm, replayed
from tests.conformance.workloads import GPU, pool, pools_of, template
from tests.harness import programs, tools
from tests.harness.admission import Hook, key_pair, registered
from tests.harness.processes import LOOPBACK, Server, free_ports
from tests.harness.testbed import KAI_PRIORITIES, priority_class
from tests.harness.upstream import JOBSET, TRAINER
from tests.harness.waiting import wait_until
from tests.workloads.jobset.objects import slices

SHAPES = 40
SCHEDULERS = {"volcano-v1.15.1": "volcano", "kai-v0.17.0": "kai-scheduler"}
API, TRAINER_API = "jobset.x-k8s.io/v1alpha2", "trainer.kubeflow.org/v1alpha1"
HOOKS = [
    Hook(f"/{resource}/{verb}", api_version, ("CREATE",), served_at=f"/{verb}-{path}")
    for resource, api_version, path in (("jobsets", API, "jobset-x-k8s-io-v1alpha2-jobset"), ("pods", "v1", "-v1-pod"))
    for verb in ("mutate", "validate")
]
PRIORITIES = [priority_class(name, value) for name, value in KAI_PRIORITIES.items()]
EXCLUSIVE = {"alpha.jobset.sigs.k8s.io/exclusive-topology": "kubernetes.io/hostname"}
KAI_MINIMUM, NEVER_STALE = "kai.scheduler/batch-min-member", {"kai.scheduler/staleness-grace-period": "-1s"}
SPEC = {
    "apiVersion": "gangplan/v1",
    "nodes": {name: pool(12, {"rack": name}, gpus=64) for name in "ab"},
    "queues": {"research": {}},
}
SECTIONS = {
    "volcano": {"volcano": {"scheduler": {}}},
    "kai-scheduler": {"kai": {"version": "v0.17.0"}, "topologies": {"fabric": {"levels": ["rack"]}}},
}


def shape(seed, on_kai):
    chance = random.Random(seed)

    def some(**options):
        return {key: chance.choice(values) for key, (odds, values) in options.items() if chance.random() < odds}

    def job():
        sizes = chance.choice([(), (), (2, 2), (2, 2), (2, 2), (3, 3), (3, 3), (2, 4), (2, 4), (1, 2), (3, 2), (2,)])
        return dict(zip(("parallelism", "completions"), sizes, strict=False)) | some(
            replicas=(0.4, (1, 2)),
            minimum=(0.15 if on_kai else 0.5, (1, 2, 2)),
            level=(0.3 * on_kai, ("required", "preferred", "unnamed")),
            mode=(0.2 * (not on_kai), ("soft",)),
            priority=(0.2 * (not on_kai), ("build",)),
            queue=(0.6 * (not on_kai), ("research",)),
            exclusive=(0.08, (True,)),
            unrouted=(0.06 * on_kai, (True,)),
        )

    jobs = [job() for _ in range(chance.choice((1, 2, 2, 3)))]
    jobs[0].pop("unrouted", None)
    return {"jobs": jobs} | some(
        order=(0.45 * (len(jobs) > 1), ("dependsOn", "dependsOn", "InOrder")),
        minimum=(0.3 * on_kai, (1, 1, 1, 2, 5, 0)),
        level=(0.3 * on_kai, ("required", "preferred")),
        priority=(0.3 * on_kai, ("build-preemptible",)),
        ownPodGroup=(0.3 * (not on_kai), (1, 2, 3, 4)),
        trainJob=(0.25 * on_kai, (True,)),
    )


def placement(level):
    if level == "unnamed":
        return {"kai.scheduler/topology-required-placement": "rack"}
    return {"kai.scheduler/topology": "fabric", f"kai.scheduler/topology-{level}-placement": "rack"} if level else {}


def texts(case, **keys):
    return {key: str(case[name]) for name, key in keys.items() if name in case}


def replicated_job(name, case, index, scheduler):
    job, on_kai = case["jobs"][index], scheduler != "volcano"
    pod = template({"cpu": "100m", GPU: "1"}, **texts(job, priority="priorityClassName"))
    pod["spec"] |= {} if "unrouted" in job else {"schedulerName": scheduler}
    pod["metadata"]["annotations"] = texts(
        job, queue="scheduling.volcano.sh/queue-name", mode="volcano.sh/network-topology-mode"
    ) | ({"scheduling.k8s.io/group-name": name} if "ownPodGroup" in case else {})
    annotations = texts(job, minimum=KAI_MINIMUM if on_kai else "scheduling.volcano.sh/group-min-member")
    annotations |= placement(job.get("level")) | (EXCLUSIVE if "exclusive" in job else {})
    sizes = {key: job[key] for key in ("parallelism", "completions") if key in job}
    if "trainJob" in case:
        sizes = dict.fromkeys(("parallelism", "completions"), job.get("parallelism", 1))
    entry = {
        "name": f"j{index}",
        "template": {"metadata": {"annotations": annotations}, "spec": sizes | {"template": pod}},
    }
    if index and case.get("order") == "dependsOn":
        entry["dependsOn"] = [{"name": f"j{index - 1}", "status": "Ready"}]
    return entry | ({"replicas": job["replicas"]} if "replicas" in job else {})


def manifests(name, case, scheduler):
    """What a user writes."""
    spec = {"replicatedJobs": [replicated_job(name, case, index, scheduler) for index in range(len(case["jobs"]))]}
    spec |= {"startupPolicy": {"startupPolicyOrder": "InOrder"}} if case.get("order") == "InOrder" else {}
    metadata = {"name": name}
    if scheduler != "volcano":
        metadata["labels"] = {"kai.scheduler/queue": "research"} | texts(case, priority="priorityClassName")
        metadata["annotations"] = texts(case, minimum=KAI_MINIMUM) | placement(case.get("level")) | NEVER_STALE
    if "trainJob" in case:
        header = {"apiVersion": TRAINER_API, "metadata": {"name": name}}
        runtime = header | {"kind": "ClusterTrainingRuntime", "spec": {"template": {"spec": spec}}}
        return [runtime, header | {"kind": "TrainJob", "metadata": metadata, "spec": {"runtimeRef": {"name": name}}}]
    own = {"apiVersion": "scheduling.volcano.sh/v1beta1", "kind": "PodGroup", "metadata": {"name": name}}
    return [
        *([own | {"spec": {"minMember": case["ownPodGroup"], "queue": "research"}}] if "ownPodGroup" in case else []),
        {"apiVersion": API, "kind": "JobSet", "metadata": metadata, "spec": spec},
    ]


def owned_by(owner):
    keys = {key: owner[key] for key in ("apiVersion", "kind")} | {
        key: owner["metadata"][key] for key in ("name", "uid")
    }
    return {"ownerReferences": [keys | {"controller": True}]}


def submit(api, objects):
    *others, last = [api.create(each) for each in objects]
    if last["kind"] == "TrainJob":
        metadata = {"name": last["metadata"]["name"], **owned_by(last)}
        api.create({"apiVersion": API, "kind": "JobSet", "metadata": metadata, **others[0]["spec"]["template"]})


@contextmanager
def job_controller(testbed, folder):
    kubeconfig = testbed.cluster.endpoint.write_kubeconfig(folder / "kubeconfig", "local")
    flags = [f"--kubeconfig={kubeconfig}", "--controllers=job", "--leader-elect=false", "--secure-port=0"]
    server = Server(tools.require("kube-controller-manager"), [*flags, "--kube-api-qps=200"], folder)
    try:
        yield
        # Only this controller takes its finalizers off the pods.
        for path in (f"{API}/namespaces/default/jobsets", "batch/v1/namespaces/default/jobs"):
            testbed.api.request("DELETE", f"/apis/{path}", query={"propagationPolicy": "Background"})
        testbed.remove_workloads()
    finally:
        server.stop()


@contextmanager
def job_set_controller(testbed, folder):
    (port,) = free_ports(1)
    for source, name in zip(key_pair(testbed.cluster), ("tls.crt", "tls.key"), strict=True):
        shutil.copy(source, folder / name)
    config = {
        "apiVersion": "config.jobset.x-k8s.io/v1alpha1",
        "kind": "Configuration",
        "webhook": {"host": LOOPBACK, "port": port, "certDir": str(folder)},
        "internalCertManagement": {"enable": False},
        "leaderElection": {"leaderElect": False},
    }
    (folder / "config.json").write_text(json.dumps(config))
    flags = [f"--config={folder / 'config.json'}", "--metrics-bind-address=0", "--health-probe-bind-address=0"]
    testbed.add_crds(JOBSET)
    (probe,) = manifests("x" * 63, {"jobs": [{}]}, "volcano")
    with (
        programs.operator(testbed.cluster, JOBSET, "jobset", flags) as server,
        registered(testbed.cluster, HOOKS, port),
    ):
        wait_until(lambda: server.check_alive() or "too long" in "".join(testbed.api.rejections([probe])), "it answers")
        with job_controller(testbed, folder):
            yield


def summary(pod_group, name):
    """Its spec without what is empty or only for a ResourceQuota, and its name without what only the cluster knows."""
    masked = re.sub("[0-9a-f-]{36}$", "<uid>", pod_group["metadata"]["name"]).replace(name, "shape")
    spec = {key: value for key, value in pod_group["spec"].items() if value not in ({}, [], "")}
    if amounts := spec.pop("minResources", None):
        spec["minResources"] = {key: float(parse_quantity(amounts[key])) for key in ("cpu", GPU, "pods")}
    return {"name": masked, **spec}


def in_order(pod_groups):
    return sorted(pod_groups, key=lambda each: json.dumps(each, sort_keys=True))


def answers_for(testbed, cases):
    jobs, pod_groups = testbed.api.list_objects("batch/v1", "Job"), testbed.pod_groups()
    return [answer_for(name, case, jobs, pod_groups) for name, case in cases.items()]


def answer_for(name, case, all_jobs, pod_groups):
    jobs = [each for each in all_jobs if each["metadata"]["name"].startswith(name)]
    owners = {name, *(each["metadata"]["name"] for each in jobs)}
    groups = [
        summary(each, name)
        for each in pod_groups
        if any(owner["name"] in owners for owner in (each["metadata"], *each["metadata"].get("ownerReferences", ())))
    ]
    is_whole = len(jobs) == sum(job.get("replicas", 1) for job in case["jobs"])
    is_ready = all(
        each["status"].get("ready") == min(each["spec"]["parallelism"], each["spec"]["completions"]) for each in jobs
    )
    return {"allRun": is_whole and is_ready, "podGroups": in_order(groups)}


def settled_answers(testbed, cases):
    """The Job controller tries again, after a pause, to create a pod that was refused."""
    before = None
    while (answers := answers_for(testbed, cases)) != before:
        before = answers
        time.sleep(10)
        testbed.settle()
    return answers


@pytest.mark.cluster
@pytest.mark.parametrize(("source", "scheduler"), SCHEDULERS.items())
def test_the_programs_answer_as_recorded(kai, tmp_path, source, scheduler):
    cases = {f"shape{index:02}": shape(f"{source} {index}", scheduler != "volcano") for index in range(SHAPES)}
    kai.add_crds(TRAINER)
    kai.apply(PRIORITIES)
    prepare(kai, SPEC | SECTIONS[scheduler])
    kai.start(job_set_controller(kai, tmp_path))

    for name, case in cases.items():
        submit(kai.api, manifests(name, case, scheduler))

    confirm("job-sets", source, cases.values(), settled_answers(kai, cases))


@pytest.mark.cluster
def test_kai_evicts_a_first_stage_unless_the_gang_never_goes_stale(kai, tmp_path):
    prepare(kai, SPEC | SECTIONS["kai-scheduler"])
    kai.start(job_set_controller(kai, tmp_path))
    for name, grace in (("kept", "-1s"), ("evicted", "10s")):
        (job_set,) = manifests(name, {"jobs": [{}, {}], "order": "dependsOn", "minimum": 1}, "kai-scheduler")
        job_set["spec"]["replicatedJobs"][1]["dependsOn"][0]["status"] = "Complete"
        job_set["metadata"]["annotations"] |= dict.fromkeys(NEVER_STALE, grace)
        kai.api.create(job_set)
    kai.wait_until_bound("", 2)
    (first,) = (pod["metadata"]["name"] for pod in kai.pods("kept"))
    (doomed,) = (pod["metadata"]["name"] for pod in kai.pods("evicted"))

    wait_until(lambda: not kai.pods(doomed), "one is evicted")

    assert len(kai.nodes_of(first)) == 1


@pytest.mark.cluster
@pytest.mark.parametrize("scheduler", [VOLCANO, KAI], ids=["volcano", "kai"])
def test_each_job_that_a_spec_places_lands_in_a_rack(kai, tmp_path, scheduler):
    # Rack a would take four pods, and spine s2 has racks for the Jobs only in pieces.
    racks = {"a": ("s1", 4), "b": ("s1", 3), "c": ("s2", 5), "d": ("s2", 2)}
    nodes = {rack: pool(count, {"spine": spine, "rack": rack}) for rack, (spine, count) in racks.items()}
    groups = {"workers": {"segment": 3, "placement": RACK}}
    spec = spec_of(scheduler, slices(2, 3), placement=SPINE, groups=groups) | {"nodes": nodes}
    prepare(kai, spec | {"workloads": {}})
    kai.start(job_set_controller(kai, tmp_path))

    kai.apply(each for each in rendered(plan_value(spec)) if each["metadata"].get("namespace") == "default")

    kai.wait_until_bound("a", 6)
    assert sorted(sorted(pools_of(kai.nodes_of(f"a-workers-{job}"))) for job in (0, 1)) == [["a"], ["b"]]


@replayed("job-sets")
def test_the_prediction_is_what_happened(source, case, answer):
    cluster = cluster_of([*PRIORITIES, *manifests("shape", case, SCHEDULERS[source])], {})

    verdict = object_verdict(cluster, workloads(cluster))
    predicted = [
        summary(group.body, "shape") for each, group in pod_groups(cluster).items() for _ in range(each.copies)
    ]

    assert (verdict.answer is not Answer.NEVER) == answer["allRun"], verdict.reasons
    if answer["allRun"]:
        assert in_order(predicted) == answer["podGroups"]
    elif predicted:  # the Jobs of later stages were never made
        assert [each for each in answer["podGroups"] if each not in predicted] == []
