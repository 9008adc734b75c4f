"""Kubeflow's jobs get the PodGroups that gangplan predicts, and start where a spec places them."""

import copy
import random
import re
import shutil
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from gangplan.findings import has_errors
from gangplan.inputs.manifests import cluster_of
from gangplan.plan import plan_value
from gangplan.view.workloads import pod_groups
from tests.conformance.deploying import prepare, rendered
from tests.conformance.recording import confirm, replayed
from tests.conformance.releases import NEWEST_VOLCANO
from tests.conformance.test_pod_groups import PRIORITIES, comparable
from tests.conformance.workloads import GPU, pools_of
from tests.harness import programs
from tests.harness.admission import Hook, key_pair, registered
from tests.harness.processes import free_ports
from tests.harness.testbed import KAI_POD_GROUP, VOLCANO_POD_GROUP
from tests.harness.upstream import MPI_OPERATOR, TRAINING_OPERATOR
from tests.harness.waiting import wait_until
from tests.workloads.training_operator.objects import KINDS, RESOURCES, job

# Who makes the PodGroups, the operator's setting, and how many shapes.
GANGED, PLAIN = "training-operator-v1.9.4-volcano", "volcano-v1.15.1"
ON_KAI, MPI_ON_KAI = "kai-v0.17.0", "kai-v0.17.0-mpi-operator"
SHAPES = {GANGED: 60, PLAIN: 12, ON_KAI: 70, MPI_ON_KAI: 20}
ROLES = {"TFJob": ("Chief", "PS", "Worker"), "JAXJob": ("Worker",), "MPIJob": ("Launcher", "Worker")}
QUEUE = "scheduling.volcano.sh/queue-name"
CERTIFICATES = Path("/tmp/k8s-webhook-server/serving-certs")  # the operator has no flag for it


def shape(source, index):
    """The arguments of `job`."""
    chance, on_kai = random.Random(f"{source} {index}"), source in (ON_KAI, MPI_ON_KAI)

    def some(**options):
        return {key: chance.choice(values) for key, (odds, values) in options.items() if chance.random() < odds}

    def role(name):
        counts = (1, 2, 3, 4, 5) if name in ("Worker", "PS") else (1,) * 15 + (2,)
        own = some(
            replicas=(0.92, counts),
            container=(0.03, ("main",)),
            priority=(0.4 * (source == GANGED), ("urgent", "build")),
        )
        return {"pods": chance.choice(sorted(RESOURCES)), **own}

    kind = "MPIJob" if source == MPI_ON_KAI else chance.choice((*KINDS, *["PyTorchJob"] * (5 if on_kai else 1)))
    names = [name for name in ROLES.get(kind, ("Master", "Worker")) if name == "Worker" or chance.random() < 0.85]
    case = {"kind": kind, "roles": {name: role(name) for name in names}}
    case["policy"] = some(
        minAvailable=(0.35, (1, 2, 3, 4)), queue=(0.4, ("research",)), priorityClass=(0.3, ("urgent",))
    )
    case["policy"] |= some(minResources=(0.15, ({"cpu": "3"},)))
    if kind == "PyTorchJob":
        case |= some(elasticPolicy=(0.3, ({"minReplicas": 1, "maxReplicas": 5}, {"minReplicas": 3, "maxReplicas": 5})))
    if not on_kai:
        for each in case["roles"].values():
            each["annotations"] = {QUEUE: "of-pods"} if index % 2 else {}
        return case | some(
            annotations=(0.3, ({QUEUE: "of-job"},)), scheduler=(1 if source == PLAIN else 0.5, ("volcano",))
        )
    of_job = some(**{"topology": (0.6, ("fabric",)), "topology-required-placement": (0.5, ("spine",))})
    of_workers = some(
        **{
            "segment-size": (0.6, ("1", "2", "2", "2", "3", "3", "0")),
            "segment-topology-required-placement": (0.6, ("rack",)),
            "topology": (0.2, ("other",)),
        }
    )
    case["annotations"] = {f"kai.scheduler/{key}": value for key, value in of_job.items()}
    case["roles"]["Worker"]["annotations"] = {f"kai.scheduler/{key}": value for key, value in of_workers.items()}
    case["labels"] = some(**{"kai.scheduler/queue": (0.6, ("team",)), "priorityClassName": (0.3, ("build",))})
    if source == MPI_ON_KAI:  # its operator does not run, so only jobs that it would accept
        case["roles"]["Worker"].setdefault("replicas", 2)
        case["roles"]["Launcher"] = some(replicas=(0.8, (1,)))
        case |= {"version": "v2beta1", **some(launcherCreationPolicy=(0.6, ("WaitForWorkersReady",)))}
    return case | {"scheduler": "kai-scheduler"}


def is_left_to_chance(case):
    """Which pods count in minResources depends on the order of a Go map."""
    return len(case["roles"]) > 1 and "minAvailable" in case["policy"] and "minResources" not in case["policy"]


def summary(group, source, case):
    """Without what is empty, what only the cluster knows, and what depends on which pod comes first."""
    name = re.sub(r"shape\d+", "train", group["metadata"]["name"])
    name = re.sub(r"-\d+-<uid>$", "-<index>-<uid>", re.sub("[0-9a-f-]{36}$", "<uid>", name))
    left_out = ("minResources",) if source == PLAIN or is_left_to_chance(case) else ()
    spec = {key: value for key, value in group["spec"].items() if value not in ({}, [], "") and key not in left_out}
    return {"name": name, **spec}


@contextmanager
def training_operator(testbed, *flags):
    """With its own webhooks in front of its kinds. They listen on every address."""
    programs.require_private_network()
    api, (port,) = testbed.api, free_ports(1)
    testbed.add_crds(TRAINING_OPERATOR)
    certificate, key = key_pair(testbed.cluster)
    CERTIFICATES.mkdir(parents=True, exist_ok=True)
    shutil.copy(certificate, CERTIFICATES / "tls.crt")
    shutil.copy(key, CERTIFICATES / "tls.key")
    api.apply({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "kubeflow"}})
    secret = {"name": "training-operator-webhook-cert", "namespace": "kubeflow"}
    api.apply({"apiVersion": "v1", "kind": "Secret", "metadata": secret})
    checked = [kind for kind in KINDS if kind != "MPIJob"]
    hooks = [
        Hook(f"/{kind}s/validate", "kubeflow.org/v1", ("CREATE",), f"/validate-kubeflow-org-v1-{kind}")
        for kind in map(str.lower, checked)
    ]
    probes = [job(kind, {"Worker": {"container": "main"}}) for kind in checked]
    local = ["--metrics-bind-address=0", "--health-probe-bind-address=0", f"--webhook-server-port={port}"]
    with (
        registered(testbed.cluster, hooks, port),
        programs.operator(
            testbed.cluster, TRAINING_OPERATOR, "training-operator", [*local, "--kube-api-qps=500", *flags]
        ),
    ):
        wait_until(lambda: "".join(api.rejections(probes)).count("denied the") == len(probes), "the webhooks answer")
        yield
    shutil.rmtree(CERTIFICATES)


def as_pod_grouper(cluster):
    """Of Kubeflow's jobs, KAI's chart lets the pod-grouper read all but PaddleJobs."""
    readable = [f"{kind.lower()}s" for kind in KINDS if kind != "PaddleJob"]
    others = ["", "apps", "batch", "events.k8s.io", "run.ai", "scheduling.k8s.io", "scheduling.run.ai"]
    rules = [
        {"apiGroups": ["kubeflow.org"], "resources": readable, "verbs": ["*"]},
        {"apiGroups": others, "resources": ["*"], "verbs": ["*"]},
    ]
    rbac = {"apiVersion": "rbac.authorization.k8s.io/v1", "metadata": {"name": "grouper"}}
    cluster.api.apply({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": "grouper"}})
    cluster.api.apply(rbac | {"kind": "ClusterRole", "rules": rules})
    role = {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": "grouper"}
    subjects = [{"kind": "ServiceAccount", "name": "grouper", "namespace": "default"}]
    cluster.api.apply(rbac | {"kind": "ClusterRoleBinding", "roleRef": role, "subjects": subjects})
    answer = cluster.api.request("POST", "/api/v1/namespaces/default/serviceaccounts/grouper/token", {"spec": {}})
    limited = copy.copy(cluster)
    limited.endpoint = replace(cluster.endpoint, token=answer["status"]["token"])
    return limited


def first_worker(owner):
    """As the MPI operator would make it."""
    name, template = owner["metadata"]["name"], owner["spec"]["mpiReplicaSpecs"]["Worker"]["template"]
    reference = {"apiVersion": owner["apiVersion"], "kind": "MPIJob", "name": name, "uid": owner["metadata"]["uid"]}
    metadata = {"name": f"{name}-worker-0", "ownerReferences": [reference | {"controller": True}]}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": template["metadata"] | metadata, "spec": template["spec"]}


def answers_of(api, source, cases):
    """Each name's PodGroups, or none where a warning says so. Those not yet decided are left out."""

    def owner(metadata):
        names = [metadata["name"], *(each["name"] for each in metadata.get("ownerReferences", ()))]
        return re.search(r"shape\d+|$", " ".join(names))[0]

    def is_refusal(event):
        is_of_a_pod = event["involvedObject"]["kind"] == "Pod"
        return event["type"] == "Warning" and (is_of_a_pod or "failed validation" in event["message"])

    found = {
        owner(each["involvedObject"]): [] for each in api.list_objects("v1", "Event", "default") if is_refusal(each)
    }
    for group in api.list_objects(*(VOLCANO_POD_GROUP if source in (GANGED, PLAIN) else KAI_POD_GROUP)):
        name = owner(group["metadata"])
        found.setdefault(name, []).append(summary(group, source, cases[name]))
    return {name: sorted(groups, key=lambda each: each["name"]) for name, groups in found.items() if name in cases}


@pytest.mark.cluster
@pytest.mark.parametrize("source", SHAPES)
def test_upstream_answers_as_recorded(kai, source):
    cases = {f"shape{index}": shape(source, index) for index in range(SHAPES[source])}
    kai.apply(PRIORITIES)
    if source == MPI_ON_KAI:
        kai.add_crds(MPI_OPERATOR)
    else:
        kai.start(training_operator(kai, *["--gang-scheduler-name=volcano"] * (source == GANGED)))
    if source == PLAIN:
        kai.start(programs.volcano_controller(kai.cluster, NEWEST_VOLCANO))
    elif source != GANGED:
        kai.start(programs.kai_controller(as_pod_grouper(kai.cluster), "podgrouper"))

    refused = {}
    for name, case in cases.items():
        if refusals := kai.api.rejections([manifest := job(name=name, **case)]):
            assert "denied the request" in refusals[0], refusals
            refused[name] = []
        elif source == MPI_ON_KAI:
            kai.api.create(first_worker(kai.api.apply(manifest)))
        else:
            kai.api.apply(manifest)

    def is_decided():
        found = refused | answers_of(kai.api, source, cases)
        paddles = (name for name in found.keys() - refused if source == ON_KAI and cases[name]["kind"] == "PaddleJob")
        pods = {name: sum(role.get("replicas", 1) for role in cases[name]["roles"].values()) for name in paddles}
        return found.keys() == cases.keys() and all(len(found[name]) == count for name, count in pods.items())

    wait_until(is_decided, "each shape has its PodGroups or a refusal")
    found = refused | answers_of(kai.api, source, cases)
    confirm("kubeflow", source, cases.values(), [found[name] for name in cases])


@replayed("kubeflow")
def test_the_prediction_is_what_was_made(source, case, answer):
    setting = "volcano" if source == GANGED else "none"
    cluster = cluster_of([*PRIORITIES, job(**case)], {})
    cluster = replace(cluster, gang_schedulers={"training_operator": setting, "mpi_operator": setting})

    groups = pod_groups(cluster).items()
    predicted = [summary(group.body, source, case) for workload, group in groups for _ in range(workload.copies)]

    assert list(map(comparable, predicted)) == list(map(comparable, answer))


def placed(testbed, scheduler, gang_scheduler, manifest, **placement):
    """Runs one job through a spec. Only spine s1 has room for six workers, and only its rack r1 for four."""
    racks = {"r1": ("s1", 4), "r2": ("s1", 2), "r3": ("s2", 2), "r4": ("s3", 1)}
    node = {"cpu": 96, "memory": "1Ti", GPU: 8, "ephemeral-storage": "1Ti"}  # for an MPI launcher's init container
    spec = {
        "apiVersion": "gangplan/v1",
        scheduler: {"version": "v1.15.1", "scheduler": {}} if scheduler == "volcano" else {"version": "v0.17.0"},
        "operators": {"trainingOperator": {"version": "v1.9.4", "gangScheduler": gang_scheduler}},
        "nodes": {
            rack: {"count": count, "labels": {"spine": spine, "rack": rack}, "allocatable": node}
            for rack, (spine, count) in racks.items()
        },
        "topologies": {"fabric": {"levels": ["spine", "rack"]}},
        "queues": {"research": {}},
    }
    testbed.start(training_operator(testbed, *["--gang-scheduler-name=volcano"] * (gang_scheduler == "volcano")))
    prepare(testbed, spec)
    plan = plan_value(spec | {"workloads": {"train": {"manifest": manifest, "queue": "research", **placement}}})
    assert not has_errors(plan.findings)
    testbed.apply(each for each in rendered(plan) if each["kind"] in ("PodGroup", manifest["kind"]))
    (specs,) = (each for key, each in manifest["spec"].items() if key.endswith("ReplicaSpecs"))
    testbed.wait_until_bound("train", sum(role["replicas"] for role in specs.values()))
    assert [group["spec"]["queue"] for group in testbed.pod_groups()] == ["research"]


LEADER = {"replicas": 1, "pods": "requests"}
IN_RACK, IN_SPINE = ({"topology": "fabric", "required": level} for level in ("rack", "spine"))


@pytest.mark.cluster
@pytest.mark.parametrize("scheduler", ["volcano", "kai"])
@pytest.mark.parametrize(("kind", "leader"), [("PyTorchJob", "Master"), ("MPIJob", "Launcher")])
def test_a_spec_holds_the_workers_to_one_rack(kai, scheduler, kind, leader):
    manifest = job(kind, {leader: LEADER, "Worker": 4})
    placed(kai, scheduler, "none", manifest, placement=IN_SPINE, groups={"Worker": {"placement": IN_RACK}})
    assert pools_of(kai.nodes_of("train-worker")) == {"r1"}
    assert pools_of(kai.nodes_of("train")) <= {"r1", "r2"}


@pytest.mark.cluster
def test_a_spec_holds_each_segment_to_one_rack_on_kai(kai):
    manifest = job("PyTorchJob", {"Master": LEADER, "Worker": 6})
    placed(kai, "kai", "none", manifest, placement=IN_SPINE, groups={"Worker": {"segment": 2, "placement": IN_RACK}})
    racks = [
        pools_of([*kai.nodes_of(f"train-worker-{first}"), *kai.nodes_of(f"train-worker-{first + 1}")])
        for first in (0, 2, 4)
    ]
    assert sorted(map(sorted, racks)) == [["r1"], ["r1"], ["r2"]]


@pytest.mark.cluster
def test_a_spec_gives_its_queue_to_an_operator_that_makes_the_pod_group(kai):
    placed(kai, "volcano", "volcano", job("TFJob", {"Chief": LEADER, "Worker": 4}))
    assert [(group["metadata"]["name"], group["spec"]["minMember"]) for group in kai.pod_groups()] == [("train", 5)]
