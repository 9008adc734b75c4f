"""What is said of Kubeflow's jobs under each setting of their operators."""

from dataclasses import replace

import pytest
import yaml
from click.testing import CliRunner

from gangplan.analysis.verdicts import verdicts
from gangplan.cli import main
from gangplan.inputs.manifests import cluster_of
from gangplan.plan import plan_value
from gangplan.rules import check_cluster
from gangplan.view.workloads import pod_groups
from tests.conformance.workloads import GPU
from tests.harness.stand_ins import fake_node
from tests.harness.testbed import priority_class
from tests.workloads.training_operator.objects import job

QUEUE, GROUP = "scheduling.volcano.sh/queue-name", "scheduling.k8s.io/group-name"
SEGMENT, TOPOLOGY = "kai.scheduler/segment-size", "kai.scheduler/topology"
LEVEL, SEGMENT_LEVEL = f"{TOPOLOGY}-required-placement", "kai.scheduler/segment-topology-required-placement"
KAI = {"scheduler": "kai-scheduler", "labels": {"kai.scheduler/queue": "team"}}
DELAYED = {"launcherCreationPolicy": "WaitForWorkersReady"}
SURROUNDINGS = [
    *(fake_node(f"n{index}", {"rack": f"r{index // 3}"}, {"cpu": "64", GPU: "8"}) for index in range(6)),
    {
        "apiVersion": "kai.scheduler/v1alpha1",
        "kind": "Topology",
        "metadata": {"name": "fabric"},
        "spec": {"levels": [{"nodeLabel": "rack"}]},
    },
    priority_class("urgent", 1000),
]


def torch(workers=3, master=1, **rest):
    return job("PyTorchJob", {"Master": master, "Worker": workers}, **rest)


def mpi(workers=3, launcher=1, **rest):
    return job("MPIJob", {"Launcher": launcher, "Worker": workers}, version="v2beta1", **rest)


def annotated(annotations, replicas=3):
    return {"replicas": replicas, "annotations": annotations}


def pod_group(name="train", **spec):
    return {"apiVersion": "scheduling.volcano.sh/v1beta1", "kind": "PodGroup", "metadata": {"name": name}, "spec": spec}


def cluster_with(setting, *objects):
    settings = dict.fromkeys(("training_operator", "mpi_operator"), setting) if setting else {}
    return replace(cluster_of([*SURROUNDINGS, *objects], {}), gang_schedulers=settings)


def rules_drawn(setting, *objects):
    return sorted(each.rule for each in check_cluster(cluster_with(setting, *objects)))


JOINS = {"master": annotated({GROUP: "own"}, 1), "workers": annotated({GROUP: "own"}), "scheduler": "volcano"}
MPI_JOINS = {"launcher": JOINS["master"], "workers": JOINS["workers"], "scheduler": "volcano"}
RESEARCH = {"policy": {"queue": "research"}}
IN_FABRIC = {"annotations": {TOPOLOGY: "fabric", LEVEL: "rack"}}

# The rule, the operators' setting, the mistake, and the same objects with the fix followed.
TRAPS = [
    ("operator-gang-scheduling-off", "none", [torch(**RESEARCH)], [torch()]),
    ("operator-gang-scheduling-off", "none", [mpi(scheduler="volcano", policy={"minAvailable": 4})], [mpi()]),
    ("job-starts-pod-by-pod", "none", [torch(scheduler="volcano")], [torch(**JOINS), pod_group("own", minMember=4)]),
    ("scheduling-key-misplaced", "volcano", [torch(annotations={QUEUE: "research"})], [torch(**RESEARCH)]),
    (
        "scheduling-key-misplaced",
        "volcano",
        [mpi(annotated({QUEUE: "research"}))],
        [mpi(annotations={QUEUE: "research"})],
    ),
    ("scheduling-key-misplaced", "volcano", [torch(schedulingPolicy={"queue": "research"})], [torch(**RESEARCH)]),
    (
        "scheduling-key-misplaced",
        "volcano",
        [torch({"replicas": 3, "priority": "urgent"})],
        [torch(policy={"priorityClass": "urgent"})],
    ),
    ("scheduling-key-misplaced", None, [torch(**KAI, policy={"priorityClass": "urgent"})], [torch(**KAI, **RESEARCH)]),
    (
        "scheduling-key-misplaced",
        None,
        [torch(**KAI, annotations={SEGMENT: "2"})],
        [torch(annotated({SEGMENT: "2"}), **KAI)],
    ),
    (
        "scheduling-key-misplaced",
        None,
        [torch(annotated(IN_FABRIC["annotations"], 2), **KAI)],
        [torch(2, **KAI, **IN_FABRIC)],
    ),
    (
        "topology-request-dropped",
        "volcano",
        [torch(annotated({"volcano.sh/network-topology-mode": "hard"}))],
        [torch()],
    ),
    (
        "topology-request-dropped",
        None,
        [torch(annotated({SEGMENT: "3", SEGMENT_LEVEL: "rack"}), **KAI)],
        [torch(annotated({SEGMENT: "3", SEGMENT_LEVEL: "rack", TOPOLOGY: "fabric"}), **KAI)],
    ),
    ("topology-request-dropped", None, [mpi(annotated({SEGMENT: "3"}), **KAI)], [mpi(**KAI)]),
    (
        "gang-size-unread",
        "volcano",
        [torch(annotations={"scheduling.volcano.sh/group-min-member": "2"})],
        [torch(policy={"minAvailable": 2})],
    ),
    ("pod-group-overwritten", "volcano", [torch(**JOINS)], [torch()]),
    (
        "pod-group-field-erased",
        "volcano",
        [torch(), pod_group(minMember=4, minTaskMember={"worker": 3})],
        [torch(), pod_group(minMember=4)],
    ),
    (
        "pod-group-outdated",
        "volcano",
        [torch(**RESEARCH), pod_group(queue="old")],
        [torch(**RESEARCH), pod_group(queue="research")],
    ),
    ("pod-group-shared", "volcano", [mpi(), pod_group(minMember=4)], [mpi()]),
    (
        "pod-group-shared",
        "volcano",
        [torch(), job("JAXJob", {"Worker": 2})],
        [torch(), job("JAXJob", {"Worker": 2}, name="other")],
    ),
    ("scheduler-choice-overridden", "volcano", [torch(**KAI)], [torch()]),
    ("scheduler-choice-overridden", "volcano", [mpi(scheduler="kai-scheduler")], [mpi()]),
    (
        "scheduler-name-missing",
        "none",
        [job("JAXJob", {"Worker": 2}, labels=KAI["labels"])],
        [job("JAXJob", {"Worker": 2}, **KAI)],
    ),
    ("scheduler-name-missing", "volcano", [torch(scheduler="default-scheduler", **RESEARCH)], [torch(**RESEARCH)]),
    (
        "scheduler-name-unknown",
        None,
        [job("JAXJob", {"Worker": 2}, scheduler="volcanoo")],
        [job("JAXJob", {"Worker": 2}, scheduler="volcano")],
    ),
    (
        "template-bypasses-scheduler",
        "volcano",
        [torch(master={"replicas": 1, "scheduler": "default-scheduler"})],
        [torch()],
    ),
    ("gang-waits-for-itself", "volcano", [mpi(**DELAYED)], [mpi(**DELAYED, policy={"minAvailable": 3})]),
    (
        "gang-waits-for-itself",
        "none",
        [mpi(**DELAYED, **MPI_JOINS), pod_group("own", minMember=4)],
        [mpi(**DELAYED, **MPI_JOINS), pod_group("own", minMember=3)],
    ),
    ("gang-minimum-misread", None, [mpi(**DELAYED, **KAI, policy={"minAvailable": 3})], [mpi(**DELAYED, **KAI)]),
    (
        "gang-waits-for-missing-pods",
        "volcano",
        [torch(policy={"minAvailable": 5})],
        [torch(policy={"minAvailable": 4})],
    ),
    ("gang-waits-for-missing-pods", None, [torch(**KAI, policy={"minAvailable": 5})], [torch(**KAI)]),
    ("gang-priority-ambiguous", None, [torch({"replicas": 3, "priority": "build-preemptible"}, **KAI)], [torch(**KAI)]),
    (
        "kubeflow-job-not-grouped",
        None,
        [job("XGBoostJob", {"Master": 1}, **KAI)],
        [job("XGBoostJob", {"Master": 1}, **KAI, policy={"minAvailable": 1})],
    ),
    ("kubeflow-job-refused", "volcano", [mpi({})], [mpi(1)]),
    ("kubeflow-job-refused", "volcano", [mpi(name="x" * 55)], [mpi(name="x" * 54)]),
    ("gang-above-nodes", "volcano", [torch(6)], [torch(5)]),
    (
        "gang-above-domain",
        None,
        [torch(annotated({SEGMENT: "4", SEGMENT_LEVEL: "rack", TOPOLOGY: "fabric"}, 4), **KAI)],
        [torch(annotated({SEGMENT: "2", SEGMENT_LEVEL: "rack", TOPOLOGY: "fabric"}, 4), **KAI)],
    ),
]


@pytest.mark.parametrize(("rule", "setting", "mistaken", "mended"), TRAPS, ids=[each[0] for each in TRAPS])
def test_a_trap_draws_its_rule_alone_and_its_mended_twin_none(rule, setting, mistaken, mended):
    assert rules_drawn(setting, *mistaken) == [rule]
    assert rules_drawn(setting, *mended) == []


def test_kai_reads_a_paddle_jobs_queue_only_on_its_pods():
    on_job = job("PaddleJob", {"Worker": 2}, **KAI)
    on_pods = job("PaddleJob", {"Worker": {"replicas": 2, "labels": KAI["labels"]}}, scheduler="kai-scheduler")
    assert rules_drawn(None, on_job) == ["job-starts-pod-by-pod", "scheduling-key-misplaced"]
    assert rules_drawn(None, on_pods) == ["job-starts-pod-by-pod"]


def test_a_paddle_job_skips_the_pod_grouper_only_on_its_pods():
    named, skip = {"pod-group-name": "own"}, {"kai.scheduler/skip-podgrouper": "true"}
    on_job = job("PaddleJob", {"Worker": annotated(named)}, scheduler="kai-scheduler", annotations=skip)
    on_pods = job("PaddleJob", {"Worker": annotated(named | skip)}, scheduler="kai-scheduler")
    assert "scheduling-key-misplaced" in rules_drawn(None, on_job)
    assert rules_drawn(None, on_pods) == []


@pytest.mark.parametrize(
    ("setting", "manifest", "answer"),
    [
        ("volcano", torch(), "possible"),
        ("volcano", mpi(**DELAYED), "never"),
        ("volcano", torch(scheduler="kai-scheduler"), "unknown"),
        (None, torch(scheduler="kai-scheduler"), "possible"),
        (None, torch({}, **KAI), "never"),
        (None, torch(**RESEARCH), "unknown"),
    ],
)
def test_the_verdict(setting, manifest, answer):
    assert [each.answer for each in verdicts(cluster_with(setting, manifest)).values()] == [answer]


def test_no_pod_group_is_predicted_while_the_operators_setting_could_be_either():
    cluster = cluster_with(None, torch(60, scheduler="volcano"))
    assert (pod_groups(cluster), check_cluster(cluster)) == ({}, [])


@pytest.mark.parametrize(
    ("manifest", "spec"),
    [
        (
            mpi(launcher={"pods": "requests"}),
            {"minMember": 4, "minResources": {"cpu": "6250m", "memory": "500M", GPU: "24"}},
        ),
        (
            mpi({"replicas": 3, "pods": "mixed"}, {"pods": "bare"}, policy={"minAvailable": 3}),
            {"minMember": 3, "minResources": {"cpu": "2", GPU: "4"}},
        ),
        (
            mpi({"replicas": 3, "pods": "bare", "priority": "urgent"}, policy={"minAvailable": 3}),
            {"minMember": 3, "minResources": {"cpu": "4", GPU: "16"}, "priorityClassName": "urgent"},
        ),
    ],
)
def test_the_mpi_operators_pod_group(manifest, spec):
    (group,) = pod_groups(cluster_with("volcano", manifest)).values()
    assert group.body["spec"] == spec | {"queue": "default"}


def test_a_job_that_has_finished_draws_nothing():
    conditions = [{"type": kind, "status": "True"} for kind in ("Created", "Succeeded")]
    assert rules_drawn("volcano", torch(60) | {"status": {"conditions": conditions}}) == []


def test_without_gang_scheduling_the_mpi_operators_launcher_has_a_pod_group_of_its_own():
    groups = pod_groups(cluster_with("none", mpi(scheduler="volcano")))
    assert [[role.name for role in each.roles] for each in groups] == [["Launcher"], ["Worker"]]


def run(folder, command, *files, flags=()):
    for index, objects in enumerate(files):
        (folder / f"{index}.yaml").write_text(yaml.safe_dump_all(objects))
    paths = [str(folder / f"{index}.yaml") for index in range(len(files))]
    return CliRunner().invoke(main, [command, *paths, *flags], catch_exceptions=False)


@pytest.mark.parametrize(
    ("image", "args", "is_off"),
    [
        ("mpioperator/mpi-operator:0.8.0", ["-alsologtostderr"], True),
        ("mpioperator/mpi-operator:0.8.0", ["--gang-scheduling=volcano"], False),
        ("mpioperator/mpi-operator:0.8.0", ["-gang-scheduling", "volcano"], False),
        ("mpioperator/mpi-operator:0.8.0", ["--gang-scheduling=$(SCHEDULER)"], False),
        ("kubeflow/training-operator:v1-855e096", [], False),
    ],
)
def test_each_mpi_job_goes_by_the_deployment_of_its_own_operator(tmp_path, image, args, is_off):
    template = {"spec": {"containers": [{"name": "main", "image": image, "args": args}]}}
    operator = {
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": {"name": "operator"},
        "spec": {"template": template},
    }
    printed = run(tmp_path, "check", [operator, mpi(**RESEARCH)]).output
    assert ("reads only with --gang-scheduling=volcano" in printed) == is_off


def test_diff_tells_an_edit_that_a_running_job_follows_from_one_that_it_does_not(tmp_path):
    before = [torch(**RESEARCH)]
    assert "running" not in run(tmp_path, "diff", before, [torch(4, **RESEARCH)]).output
    assert (
        "spec.runPolicy.schedulingPolicy.queue" in run(tmp_path, "diff", before, [torch(policy={"queue": "b"})]).output
    )


def test_an_import_keeps_the_jobs_whole(tmp_path):
    manifests = [torch(**RESEARCH), mpi(name="ring", **KAI)]
    imported = yaml.safe_load(run(tmp_path, "import", manifests).stdout)
    assert run(tmp_path, "diff", manifests, [imported], flags=["--fail-on=change"]).exit_code == 0


def placing(scheduler, operators, manifest, **entry):
    versions = {"volcano": "v1.15.1", "kai": "v0.17.0", "trainingOperator": "v1.9.4", "mpiOperator": "v0.8.0"}
    spec = {
        "apiVersion": "gangplan/v1",
        scheduler: {"version": versions[scheduler]} | ({"scheduler": {}} if scheduler == "volcano" else {}),
        "operators": {key: {"version": versions[key], "gangScheduler": each} for key, each in operators.items()},
        "nodes": {"a": {"count": 6, "labels": {"rack": "a"}, "allocatable": {"cpu": 64, GPU: 8}}},
        "topologies": {"fabric": {"levels": ["rack"]}},
        "queues": {"research": {}},
        "workloads": {"train": {"manifest": manifest, "queue": "research", **entry}},
    }
    return plan_value(spec)


IN_RACK = {"placement": {"topology": "fabric", "required": "rack"}}


@pytest.mark.parametrize(
    ("scheduler", "operators", "manifest", "entry", "size"),
    [
        ("volcano", {"trainingOperator": "volcano"}, torch(), {}, 4),
        ("volcano", {"trainingOperator": "none"}, torch(elasticPolicy={"minReplicas": 2}), IN_RACK, 2),
        ("volcano", {"mpiOperator": "none", "trainingOperator": "volcano"}, mpi(**DELAYED), IN_RACK, 3),
        ("volcano", {"mpiOperator": "volcano"}, mpi(), {}, 4),
        ("kai", {}, job("PaddleJob", {"Worker": 3}), IN_RACK, 3),
        ("kai", {}, mpi(**DELAYED), {"groups": {"Worker": IN_RACK}}, 3),
        ("kai", {}, torch(), {"groups": {"Worker": IN_RACK | {"segment": 2}}}, 4),
    ],
)
def test_a_placed_job_is_one_gang_that_can_start(scheduler, operators, manifest, entry, size):
    plan = placing(scheduler, operators, manifest, **entry)
    ((workload, group),) = pod_groups(plan.cluster).items()
    assert [each.message for each in plan.findings if each.severity != "info"] == []
    assert (group.body["spec"]["queue"], group.body["spec"]["minMember"]) == ("research", size)
    assert verdicts(plan.cluster)[workload].answer == "possible"


@pytest.mark.parametrize(
    ("scheduler", "operators", "manifest", "entry", "words"),
    [
        ("volcano", {"trainingOperator": "none"}, mpi(), {}, "needs operators.mpiOperator"),
        ("volcano", {"mpiOperator": "volcano"}, mpi(), IN_RACK, "mpi-operator's Volcano integration cannot place"),
        ("kai", {"mpiOperator": "volcano"}, mpi(), {}, "the operator sends every job to volcano"),
        ("kai", {}, mpi(), {"groups": {"Worker": IN_RACK | {"segment": 2}}}, "cannot be cut into segments"),
    ],
)
def test_what_cannot_be_placed_is_an_error(scheduler, operators, manifest, entry, words):
    errors = [
        each.message for each in placing(scheduler, operators, manifest, **entry).findings if each.severity == "error"
    ]
    assert [words in each for each in errors] == [True]
