"""PodCliqueSets: their gangs on each scheduler, and what the operator refuses."""

import json

import pytest
import yaml

from gangplan.analysis.verdicts import verdicts
from gangplan.view.workloads import pod_groups
from tests.workload_objects import (
    KAI_QUEUE,
    cluster_with,
    findings_on,
    kai_queue,
    kai_topology,
    manifest,
    racks,
    template,
)
from tests.workloads.lws.test_commands import run

KAI, QUEUE = "kai-scheduler", "scheduling.grove.io/volcano-queue"
LEVELS = [{"domain": "block", "key": "zone"}, {"domain": "rack", "key": "rack"}]
BINDING = manifest("grove.io/v1alpha1", "ClusterTopologyBinding", "fabric", spec={"levels": LEVELS})


def held(domain, name="fabric"):
    return {"topologyConstraint": {"topologyName": name, "pack": {"required": domain}}}


def clique(name="worker", scheduler=KAI, replicas=2, least=None, **fields):
    pod = template(gpu=8, schedulerName=scheduler)["spec"]
    spec = {"roleName": name, "replicas": replicas, "podSpec": pod} | ({"minAvailable": least} if least else {})
    return {"name": name, "spec": spec, **fields}


def clique_set(*cliques, groups=(), labels=None, annotations=None, **fields):
    spec = {"replicas": 2, "template": {"cliques": list(cliques), "podCliqueScalingGroups": list(groups), **fields}}
    return manifest("grove.io/v1alpha1", "PodCliqueSet", "serve", labels, annotations, spec=spec)


def settings(*profiles, topology=True, **scheduler):
    scheduler["profiles"] = [{"name": each} for each in profiles]
    return {"scheduler": scheduler, "topologyAwareScheduling": {"enabled": topology}}


def operator(*profiles, **others):
    conf = {"apiVersion": "operator.config.grove.io/v1alpha1", **settings(*profiles, **others)}
    return manifest("v1", "ConfigMap", "grove-operator-cm", data={"config.yaml": yaml.safe_dump(conf)})


def scaled(scheduler, **fields):
    group = {"name": "decode", "cliqueNames": ["worker"], "replicas": 5, "minAvailable": 2, **fields}
    return clique("router", scheduler, 3, least=1), clique(scheduler=scheduler), group


def test_on_volcano_each_clique_is_a_subgroup_and_further_replicas_are_further_gangs():
    *cliques, group = scaled("volcano")
    body = clique_set(*cliques, groups=[group], annotations={QUEUE: "research"}, priorityClassName="urgent")
    made = pod_groups(cluster_with(body))
    assert [
        (each.copies, group.body["metadata"]["name"], group.spec["minMember"].value) for each, group in made.items()
    ] == [(2, "serve-0", 5), (6, "serve-0-decode-0", 2)]
    base = next(iter(made.values())).spec
    assert (base["queue"].text, base["priorityClassName"].text) == ("research", "urgent")
    assert {each["name"].text: each["subGroupSize"].value for each in base["subGroupPolicy"]} == {
        "serve-0-router": 1,
        "serve-0-decode-0-worker": 2,
        "serve-0-decode-1-worker": 2,
    }


@pytest.mark.parametrize(
    ("nodes", "binding", "answers"),
    [
        (racks(2, 3), [BINDING], ["possible", "possible"]),
        (racks(3, 1, 1), [BINDING], ["never", "possible"]),
        (racks(1, 1, 1, 1, 1), [BINDING], ["never", "never"]),
        (racks(1, 1, 1, 1, 1), [], ["unknown", "unknown"]),
    ],
)
def test_on_kai_each_replica_of_a_scaling_group_needs_its_own_domain(nodes, binding, answers):
    *cliques, group = scaled(KAI, **held("rack"))
    body = clique_set(*cliques, groups=[group], labels={KAI_QUEUE: "research"}, **held("block"))
    cluster = cluster_with(body, operator(KAI), kai_queue(), kai_topology(), *binding, *nodes)
    assert [each.answer for each in verdicts(cluster).values()] == answers


@pytest.mark.parametrize(
    ("objects", "words"),
    [
        ([clique_set(clique(scheduler="volcano")), operator(KAI)], "no profile volcano"),
        ([clique_set(clique(), clique("other", "volcano"))], "both kai-scheduler and volcano"),
        ([clique_set(clique(), clique("other", "")), operator(KAI)], "both kai-scheduler and default-scheduler"),
        ([clique_set(clique(least=3))], "minAvailable 3 and replicas 2"),
        ([clique_set(clique("w" * 41))], "46 characters"),
        ([clique_set(clique(), groups=[{"name": "all", "cliqueNames": ["workers"]}])], "no clique workers"),
        ([clique_set(clique(), **held("rack")), operator(KAI, topology=False)], "takes no topologyConstraint"),
        ([clique_set(clique(), **held("rack", ""))], "no topologyName"),
        ([clique_set(clique(**held("rack", "other")), **held("rack"))], "both fabric and other"),
        ([clique_set(clique(), **held("racks")), BINDING], "no domain racks"),
        ([clique_set(clique(**held("block")), **held("rack")), BINDING], "a block within one rack"),
        ([clique_set(clique(scheduler="volcano", annotations={QUEUE: "a"}), annotations={QUEUE: "b"})], "one queue"),
    ],
)
def test_what_the_webhook_refuses(objects, words):
    (finding,) = findings_on(*objects)
    assert finding.rule == "pod-clique-set-refused"
    assert words in finding.message


@pytest.mark.parametrize(
    ("objects", "rules"),
    [
        ([clique_set(clique(scheduler="", least=3)), operator(KAI)], []),
        ([clique_set(clique(scheduler=""), labels={KAI_QUEUE: "a"})], []),
        ([clique_set(clique(scheduler=""), labels={KAI_QUEUE: "a"}), operator(KAI)], ["scheduler-name-missing"]),
        ([clique_set(clique(scheduler=""), labels={KAI_QUEUE: "a"}), operator(KAI, defaultProfileName=KAI)], []),
        ([clique_set(clique(scheduler="kai-schedular"))], ["scheduler-name-unknown"]),
        ([clique_set(clique(scheduler="volcano", annotations={QUEUE: "a"}))], ["scheduling-key-misplaced"]),
        (
            [clique_set(clique(scheduler="volcano"), annotations={"scheduling.volcano.sh/queue-name": "a"})],
            ["scheduling-key-misplaced"],
        ),
    ],
)
def test_keys_that_reach_no_scheduler(objects, rules):
    assert [each.rule for each in findings_on(*objects)] == rules


@pytest.mark.parametrize(("profiles", "rules"), [([KAI], ["pod-clique-set-refused"]), (["volcano"], [])])
@pytest.mark.parametrize("is_installed_by_flux", [False, True])
def test_the_profiles_are_read_from_chart_values(tmp_path, is_installed_by_flux, profiles, rules):
    values = {"config": settings(*profiles)}
    spec = {"chart": {"spec": {"chart": "grove-charts"}}, "values": values}
    given = manifest("helm.toolkit.fluxcd.io/v2", "HelmRelease", "grove", spec=spec) if is_installed_by_flux else values
    result = run(tmp_path, "check", [clique_set(clique(scheduler="volcano"))], [given], flags=["--format=json"])
    assert [each["rule"] for each in json.loads(result.stdout)["findings"]] == rules


def test_an_import_keeps_it_whole_and_diffs_empty(tmp_path):
    objects = [clique_set(clique(), **held("rack")), BINDING]
    spec = yaml.safe_load(run(tmp_path, "import", objects).stdout)
    assert "cliques" in str(spec)
    assert json.loads(run(tmp_path, "diff", objects, [spec], flags=["--format=json"]).stdout)["changes"] == []


def test_a_new_minimum_replaces_the_set(tmp_path):
    old, new = ([clique_set(clique(least=each))] for each in (1, 2))
    assert "cannot be changed in place" in run(tmp_path, "diff", old, new).stdout


def test_its_version_is_shown_as_the_prerelease_that_it_is():
    assert str(cluster_with().releases["grove"]) == "Grove v0.1.0-alpha.11"
