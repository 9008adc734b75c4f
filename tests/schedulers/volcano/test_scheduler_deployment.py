"""Flags, chart values, discovery, and several schedulers side by side."""

import pytest

from tests.schedulers.volcano.objects import conf, config_map, deployment, found, values

CONF_FLAG = "--scheduler-conf=/conf/volcano-scheduler.conf"


@pytest.mark.parametrize(
    "args",
    [
        ["--schedule-period", "2s", "-v", "4", "--logtostderr", "2>&1"],
        ["-v=3", "--log_dir=/logs", "--kube-api-qps=$(QPS)"],
        ["--scheduler-name=a", "--scheduler-name=b", "--node-selector=pool:a,pool:b"],
    ],
)
def test_every_form_that_the_scheduler_parses_is_accepted(args):
    assert found(deployment(*args)) == []


@pytest.mark.parametrize(
    ("args", "fix"),
    [
        (["--schedule-period", "2"], "give it a duration such as 90s, 10m or 24h"),
        (["--schedule-period 2s"], "join the flag and its value with ="),
        (["--kube-api-burst"], "give it a whole number"),
        (["-logtostderr"], "did you mean --logtostderr?"),
        (["--leader-elect", "false"], "write --leader-elect=false"),
        (["--scheduler-name=a,b"], "give the flag once for each name"),
        (["--scheduler-sharding-mode=Hard"], "did you mean hard?"),
        (["--feature-gates=CSIStorage"], "write CSIStorage=true"),
        (["--percentage-nodes-to-find=150"], "use 0 to 100"),
        (["--node-selector=pool:a,zone:b"], "select by one label that only the wanted nodes have"),
        (["-v=3", "-v=4"], "keep one"),
    ],
)
def test_a_misread_flag_gets_the_fix_that_fits(args, fix):
    assert [each.fix for each in found(deployment(*args))] == [fix]


def test_a_flag_that_is_too_new_names_its_version():
    [finding] = found(deployment("--disable-default-scheduler-config"), volcano="v1.13.3")
    assert finding.fix == "remove it, or run Volcano v1.14.0 or later"


def test_flags_are_found_inside_a_shell_script():
    [finding] = found(deployment("exec /vc-scheduler --schedule-priod=1s | tee -a log", command=["sh", "-c"]))
    assert finding.fix == "did you mean --schedule-period?"


def test_other_programs_with_a_scheduler_conf_are_passed_over():
    assert found(deployment("--scheduler-conf=/etc/config/config.yaml", "--qps=50", image="kai/scheduler")) == []


def test_a_mounted_configuration_needs_the_flag():
    [finding] = found(config_map(conf("gang, predicates"), "c"), deployment(mounts="c"), volcano="v1.13.3")
    assert finding.message == "the scheduler mounts c but has no --scheduler-conf, so it schedules nothing"


@pytest.mark.parametrize(
    ("custom", "version", "fix"),
    [
        ("{scheduler_percentage_nodes_to_find: 100}", "v1.14.4", "remove it, or run Volcano v1.15.0 or later"),
        ("{scheduler_sharding_name: a}", "v1.15.1", "remove it"),
        ("{scheduler_sharding_mode: strict}", "v1.15.1", "use one of hard, none and soft"),
        ("{scheduler_schedule_period: 5}", "v1.15.1", "give it a duration such as 90s, 10m or 24h"),
        ("{scheduler_config_file: a}", "v1.15.1", "did you mean basic.scheduler_config_file?"),
        ("{scheduler_enable: 'false'}", "v1.15.1", "write true or false, without quotes"),
        ("{controller_config_override: 'a: b'}", "v1.15.1", "remove the | after the key"),
        ("{scheduler_config_override: 'actions: [allocate]'}", "v1.15.1", "make it one string, such as enqueue"),
        ("{controller_config_override: {networkTopologyDiscovery: [{source: ufm}]}}", "v1.15.1", "add enabled: true"),
    ],
)
def test_a_chart_value_without_effect_gets_the_fix_that_fits(custom, version, fix):
    [finding] = found(values(custom), volcano=version)
    assert finding.fix.startswith(fix)


def test_the_values_that_the_chart_itself_declares_are_not_faults():
    assert found(values("{scheduler_sharding_name: null, agent_scheduler_replicas: 1, scheduler_ns: {}}")) == []


def discovery(*labels, name="fabric"):
    levels = ", ".join(f"{{nodeLabel: {label}}}" for label in labels)
    entry = f"{{source: label, enabled: true, config: {{networkTopologyTypes: {{{name}: [{levels}]}}}}}}"
    return config_map(f"networkTopologyDiscovery: [{entry}]", key="volcano-controller.conf")


def node(name, labels):
    return f"apiVersion: v1\nkind: Node\nmetadata: {{name: {name}, labels: {labels}}}\n"


@pytest.mark.parametrize(
    ("manifest", "words"),
    [
        (discovery("kubernetes.io/hostname", "rack"), "upside down"),
        (discovery("rack", "rack", "kubernetes.io/hostname"), "lists a label twice"),
        (discovery("rack", "kubernetes.io/hostname", name="a" * 21), "over 20 bytes"),
        (discovery("rack", "spine", "kubernetes.io/hostname"), "it is the narrower one"),
        (config_map("|\n  networkTopologyDiscovery: []", key="volcano-controller.conf"), "discovery never starts"),
    ],
)
def test_discovery_that_gives_no_tree_or_a_wrong_one_is_reported(manifest, words):
    [finding] = found(manifest, node("a", "{spine: s, rack: r1}"), node("b", "{spine: s, rack: r2}"))
    assert words in finding.message


def test_label_discovery_needs_v1_13():
    manifest = discovery("rack", "kubernetes.io/hostname")
    assert found(manifest, volcano="v1.13.0") == []
    assert [each.rule for each in found(manifest, volcano="v1.12.4")] == ["discovery-never-runs"]


def side_by_side(base, other):
    own = ("--scheduler-name=volcano-b", "--leader-elect-resource-name=volcano-b")
    second = deployment(CONF_FLAG, *own, name="volcano-b", mounts="volcano-policy-b")
    return found(config_map(base), config_map(other, "volcano-policy-b"), second)


NEEDED = "gang, predicates, nodegroup"


def test_a_policy_may_change_scores_order_and_tier_numbers():
    other = conf("priority", f"{NEEDED}, {{name: capacity, enableQueueOrder: false}}, resourcequota, nodeorder")
    assert side_by_side(conf(f"{NEEDED}, resourcequota, capacity, binpack"), other) == []


@pytest.mark.parametrize(
    ("other", "words"),
    [
        (conf(f"{NEEDED}, capacity, sla", actions="allocate"), "only one of volcano and volcano-b has enqueue"),
        (conf(f"{NEEDED}, proportion, sla"), "it lacks capacity and adds proportion"),
        (conf(f"{NEEDED}, sla", "capacity"), "are grouped into tiers"),
        (conf(f"{NEEDED}, {{name: capacity, enableHierarchy: true}}, sla"), "in enableHierarchy of capacity"),
        (conf(f"{NEEDED}, capacity, {{name: sla, arguments: {{sla-waiting-time: 1h}}}}"), "sla-waiting-time of sla"),
    ],
)
def test_a_policy_may_not_change_admission(other, words):
    [finding] = side_by_side(conf(f"{NEEDED}, capacity, sla"), other)
    assert finding.rule == "policy-changes-admission"
    assert words in finding.message


def test_gang_is_required_only_beside_another_scheduler():
    lax = conf("predicates, nodegroup")
    assert [each.severity for each in found(config_map(lax))] == ["warning"]
    assert [(each.rule, each.severity) for each in side_by_side(conf(NEEDED), lax)] == [
        ("gang-plugin-missing", "error")
    ]


def test_two_environments_are_not_taken_for_two_policies():
    assert found(config_map(conf("gang, predicates, capacity"), "dev"), config_map(conf("gang, predicates"))) == []


def test_a_config_map_beside_the_mounted_one_has_no_effect():
    text = conf("gang, predicates")
    [finding] = found(config_map(text, "main"), config_map(text, "team"), deployment(CONF_FLAG, mounts="main"))
    assert (finding.rule, finding.object) == ("policy-not-mounted", "ConfigMap/team")
