"""One mistake in volcano-scheduler.conf gives one finding, on its line, with the fix that fits."""

import json
from dataclasses import replace

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from gangplan.catalogue import product
from gangplan.rules import all_checks
from gangplan.rules.engine import run_checks
from gangplan.schedulers.volcano.analysis.effective import effective_flags, effective_policy
from gangplan.schedulers.volcano.view.deployments import schedulers
from tests.schedulers.volcano.objects import CHART_DEFAULT, SCHEDULER_RULES, conf, config_map, deployment, found, queue
from tests.support import cluster_from, plan_of

VOLCANO = product("volcano")
CHECKS = [check for check in all_checks() if check.rule.id in SCHEDULER_RULES]
GPU_NODE = "apiVersion: v1\nkind: Node\nmetadata: {name: a}\nstatus: {allocatable: {nvidia.com/gpu: 8}}\n"
METRICS = "metrics: {type: prometheus, address: prometheus}\n"


def with_plugin(name, settings, **options):
    return config_map(conf(f"gang, predicates, {{name: {name}, {settings}}}", **options))


@pytest.mark.parametrize("version", [str(each) for each in VOLCANO.releases])
@pytest.mark.parametrize("text", [CHART_DEFAULT, VOLCANO.fallback], ids=["chart", "built-in"])
def test_upstreams_own_configurations_are_clean(text, version):
    assert found(config_map(text), GPU_NODE, queue("default", "{weight: 1}"), volcano=version) == []


@pytest.mark.parametrize(
    ("plugin", "written", "fix"),
    [
        ("proportion", "enableOverused: false", "did you mean enabledOverused?"),
        ("capacity", "enabledHierarchy: true", "did you mean enableHierarchy?"),
        ("nodegroup", "strict: false", "indent it under arguments"),
        ("binpack", "args: {binpack.weight: 2}", "did you mean arguments?"),
        ("capacity", "arguments: {enableHierarchy: true}", "move enableHierarchy out of arguments"),
        ("binpack", "arguments: {binpack: {weight: 2, cpu: 1}}", "write binpack.cpu and binpack.weight without"),
        ("binpack", "arguments: {weight: 2}", "did you mean binpack.weight?"),
        ("binpack", "arguments: {binpack.resource.a.io/gpu: 2}", "did you mean binpack.resources.a.io/gpu?"),
        ("binpack", "arguments: {binpack.resources.a.io/gpu: 2}", "add a.io/gpu to binpack.resources"),
        ("binpack", "arguments: {binpack.resources: [a.io/gpu], binpack.resources.a.io/gpu: 2}", "comma-separated"),
        ("binpack", "arguments: {leastrequested.weight: 2}", "set leastrequested.weight on the nodeorder plugin"),
        ("binpack", "arguments: {binpack.weight: 10.0}", "write a whole number"),
        ("nodeorder", "arguments: {predicate.GPUSharingEnable: true}", "set deviceshare.GPUSharingEnable on"),
        ("priority", "arguments: {enableTopologyAwarePreemption: true}", "the preempt action, in configurations"),
        ("network-topology-aware", "arguments: {binpack.cpu: 1, binpack.memory: 2}", "write hypernode.binpack.*"),
        ("resource-strategy-fit", "arguments: {sra.enable: true}", "nest enable under sra"),
        ("resource-strategy-fit", "arguments: {sra: {enable: true, resources: a.io/gpu}}", "set sra.weight too"),
        ("resource-strategy-fit", "arguments: {resources: {cpu: {type: mostAllocated}}}", "mean MostAllocated?"),
        ("usage", "arguments: {thresholds: {memory: 70}}", "it reads cpu and mem"),
        ("sla", "arguments: {sla-waiting-time: 1d}", "write a duration"),
    ],
)
def test_an_unread_setting_gets_the_fix_that_fits(plugin, written, fix):
    [finding] = found(with_plugin(plugin, written, more=METRICS))
    assert fix in finding.fix


@pytest.mark.parametrize(
    ("plugin", "arguments", "effect"),
    [
        ("overcommit", "{overcommit-factor: '2.0'}", "so 1.2 is used"),
        ("usage", "{thresholds: {cpu: 80.5}}", "so 0 is used"),
        ("extender", "{extender.managedResources: 'a, b'}", "so the scheduler crashes"),
        ("resource-strategy-fit", "{resourceStrategyFitWeight: '5'}", "so the scheduler crashes"),
        ("binpack", "{binpack.cpu: -1}", "so 1 is used instead"),
        ("binpack", "{binpack.weight: -1}", "turns the score around"),
    ],
)
def test_a_bad_value_says_what_happens_instead(plugin, arguments, effect):
    [finding] = found(with_plugin(plugin, f"arguments: {arguments}", more=METRICS))
    assert effect in finding.message


def test_a_decoded_argument_takes_a_float_and_any_case():
    written = "arguments: {resourceStrategyFitWeight: 5.0, resources: {cpu: {Type: MostAllocated}}}"
    assert found(with_plugin("resource-strategy-fit", written)) == []


def test_a_quoted_boolean_argument_works_only_from_v1_15():
    manifest = with_plugin("nodegroup", "arguments: {strict: 'false'}")
    assert found(manifest) == []
    assert [each.rule for each in found(manifest, volcano="v1.14.4")] == ["argument-wrong-type"]


def test_keys_that_are_too_new_are_one_finding_with_the_version():
    written = "arguments: {hypernode.binpack.cpu: 1, hypernode.binpack.memory: 2}"
    [finding] = found(with_plugin("network-topology-aware", written), volcano="v1.13.3")
    assert finding.fix == "remove it, or run Volcano v1.14.0 or later"


def test_a_key_that_was_retired_does_not_advise_a_downgrade():
    [finding] = found(config_map(conf("gang, {name: predicates, arguments: {predicate.ProportionalEnable: true}}")))
    assert finding.fix == "remove it: only Volcano before v1.13.0 reads it"


@pytest.mark.parametrize(("version", "severity"), [("v1.13.3", "warning"), ("v1.14.0", "error")])
def test_a_trailing_comma_voids_the_file_from_v1_14(version, severity):
    [finding] = found(config_map(conf("gang, predicates", actions="allocate,")), volcano=version)
    assert (finding.rule, finding.severity) == ("unknown-action", severity)


@pytest.mark.parametrize(
    ("text", "rule", "line"),
    [
        ("actions: allocate\ntiers:\n- plugins:\n  - name: gang\n   - name: drf", "scheduler-conf-unreadable", 10),
        ("actions: allocate\ntiers:\n- plugins:\n  - gang", "scheduler-conf-unreadable", 9),
        ("actions: allocate\ntiers:\n- plugins:\n  - {name: gang, enableJobOrder: 0}", "scheduler-conf-unreadable", 9),
        ("actions: allocate\ntiers:\n- plugins:\n  - name: gang\n    name: predicates", "conf-text-dropped", 10),
        ("actions: allocate\ntiers:\n- name: gang", "unknown-conf-key", 8),
        ("actions: allocate\nplugins:\n- name: gang", "unknown-conf-key", 7),
        ("action: allocate\ntiers:\n- plugins: [{name: gang}, {name: predicates}]", "unknown-conf-key", 6),
        ("actions: alocate\ntiers:\n- plugins: [{name: gang}, {name: predicates}]", "unknown-action", 6),
        ("actions: allocate\ntiers:\n- plugins:\n  - name: gang\n  - name: predicate", "unknown-plugin", 10),
        (
            "tiers:\n- plugins: [{name: gang}, {name: predicates}]\nactions: allocate\n---\na: b",
            "conf-text-dropped",
            10,
        ),
    ],
)
def test_a_mistake_in_the_structure_is_one_finding_on_its_line(text, rule, line):
    assert [(each.rule, each.position.line) for each in found(config_map(text))] == [(rule, line)]


def test_a_syntax_error_in_a_quoted_string_points_at_its_key():
    manifest = (
        'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  volcano-scheduler.conf: "a: b\\n\\n c: ["'
    )
    assert [each.position.line for each in found(manifest)] == [5]


FORK = {"actions": {"defrag": {}}, "plugins": {"rdma": {"arguments": {"rdma.*": "int"}}}, "flags": {"region": "string"}}
FORKED = conf("gang, predicates, {name: rdma, arguments: {rdma.lanes: 4}}", actions="allocate, defrag")
FORKED_DEPLOYMENT = deployment("--scheduler-conf=/c/volcano-scheduler.conf", "--region", "eu", mounts="fork")


def test_a_fork_declares_its_names_on_the_config_map():
    annotations = json.dumps({"gangplan/extensions": json.dumps(FORK)})
    undeclared = {each.rule for each in found(config_map(FORKED, "fork"), FORKED_DEPLOYMENT)}
    assert undeclared == {"unknown-action", "unknown-plugin", "unknown-flag"}
    assert found(config_map(FORKED, "fork", annotations), FORKED_DEPLOYMENT) == []


def test_a_forks_arguments_are_checked_by_their_declared_types():
    cluster = replace(cluster_from(config_map(FORKED.replace("lanes: 4", "lanes: four"))), extensions=FORK)
    assert [each.rule for each in run_checks(CHECKS, cluster)] == ["argument-wrong-type"]


def test_a_plugins_directory_may_hold_any_plugin_but_a_misspelt_one():
    loader = deployment("--scheduler-conf=/c/volcano-scheduler.conf", "--plugins-dir=/p", mounts="c")
    [finding] = found(config_map(conf("gang, predicates, magic, binpak"), "c"), loader)
    assert finding.fix == "did you mean binpack?"


def test_a_specs_mistakes_land_on_its_own_lines_and_once_for_all_policies():
    plan = plan_of("""
        apiVersion: gangplan/v1
        volcano:
          version: v1.15.1
          scheduler:
            flags:
              schedule-priod: 2s
        policies:
          default:
            actions: [enqueue, allocate, Backfill]
            tiers:
              - [gang, predicates, capacity, nodegroup, binpack]
              - [numaaware]
            plugins:
              nodegroup: {arguments: {strict: false}}
              gang:
                enableJobOrdr: false
              binpack:
                arguments:
                  binpack.resources.nvidia.com/gpu: 2
                  binpack.wieght: 2
            configurations:
              allocate:
                arguments:
                  errorCache: false
          serving: {}
        queues:
          serving: {policy: serving, nodeGroups: {required: [serve]}}
    """)
    assert [(each.position.line, each.rule) for each in plan.findings if each.rule in SCHEDULER_RULES] == [
        (6, "unknown-flag"),
        (9, "unknown-action"),
        (12, "unknown-plugin"),
        (16, "unknown-conf-key"),
        (20, "unknown-argument"),
        (24, "unknown-argument"),
    ]


def _keys_of(arguments):
    return [key for name, each in arguments.items() for key in (name, *_keys_of(each.fields))]


SCALARS = st.sampled_from([None, True, 0, -1, 2.5, 10**30, float("inf"), "", "x", "1m", "*", "a, b", "false"])


def anything(keys):
    keys = st.sampled_from(sorted({*keys, "x"}))
    return st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner, max_size=3))


def plugin_entry(name):
    keys = _keys_of(VOLCANO.plugins[name].arguments)
    arguments = st.dictionaries(st.sampled_from([*keys, "x"]), anything(keys), max_size=4)
    optional = {"arguments": arguments, "enableHierarchy": st.booleans(), "enablePreemptable": st.booleans()}
    return st.fixed_dictionaries({"name": st.just(name)}, optional=optional)


ENTRIES = st.one_of([plugin_entry(name) for name in VOLCANO.plugins])
PLAUSIBLE = st.fixed_dictionaries(
    {
        "actions": st.lists(st.sampled_from(sorted(VOLCANO.actions)), max_size=4).map(", ".join),
        "tiers": st.lists(st.fixed_dictionaries({"plugins": st.lists(ENTRIES, max_size=4)}), max_size=2),
    },
    optional={"metrics": st.dictionaries(st.sampled_from(sorted(VOLCANO.metrics)), SCALARS, max_size=3)},
)
SHAPELESS = anything(["actions", "tiers", "plugins", "name", "arguments", "configurations", "metrics"])
WORDS = st.sampled_from([*(f"--{flag}" for flag in VOLCANO.flags), "-v", "-", "--", "=", "nan", "--v=x", "3", ""])


@settings(derandomize=True, max_examples=100, deadline=None)
@given(PLAUSIBLE | SHAPELESS, st.lists(WORDS, max_size=4), st.sampled_from(VOLCANO.releases))
def test_any_configuration_gives_findings_with_a_place_and_a_fix(tree, words, version):
    manifests = [config_map(yaml.safe_dump(tree), "c"), deployment(*words, mounts="c"), GPU_NODE]
    cluster = cluster_from("---\n".join(manifests), volcano=str(version))
    assert all(each.fix and each.position for each in run_checks(CHECKS, cluster))
    [scheduler] = schedulers(cluster)
    assert set(effective_policy(scheduler.conf)["actions"]) <= set(VOLCANO.actions)
    assert set(effective_flags(scheduler)) <= set(VOLCANO.flags)
