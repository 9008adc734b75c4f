"""What was inert in a scheduler's configuration stays inert."""

import pytest
import yaml

from tests.importer.objects import GPU, conf, conf_with, rendered

CONFIG_MAP = "ConfigMap/volcano-system/volcano-scheduler-configmap"


def compiled_conf(result):
    return yaml.safe_load(result.objects[CONFIG_MAP]["data"]["volcano-scheduler.conf"])


@pytest.mark.parametrize(
    ("plugin", "key", "value"),
    [
        ("network-topology-aware", "binpack.cpu", 5),
        ("binpack", f"binpack.resources.{GPU}", 10),
        ("binpack", "binpack.weight", "10"),
        ("binpack", "binpack.resources", [GPU]),
        ("overcommit", "overcommit-factor", 0.5),
        ("sla", "sla-waiting-time", 60),
    ],
)
def test_an_argument_that_volcano_does_not_take_is_reported_and_left_out(plugin, key, value, imported):
    result = imported([conf_with({"name": plugin, "arguments": {key: value}})])
    assert compiled_conf(result)["tiers"][0]["plugins"][-1] == {"name": plugin}
    assert f"left out: tiers[0].plugins[2].arguments.{key} [not-carried-over]" in result.said
    assert result.changes == []


def test_a_resource_list_is_written_only_where_the_weights_do_not_imply_it(imported):
    def arguments(names):
        given = {"binpack.resources": names, f"binpack.resources.{GPU}": 10, "binpack.cpu": 1}
        return imported([conf_with({"name": "binpack", "arguments": given})]).spec["policies"]["default"]["plugins"]

    assert arguments(GPU) == {"binpack": {"arguments": {f"binpack.resources.{GPU}": 10}}}
    assert arguments(f"{GPU},a.io/fpga")["binpack"]["arguments"]["binpack.resources"] == f"a.io/fpga, {GPU}"


def test_a_file_that_volcano_rejects_is_kept_as_it_is(imported):
    rejected = conf_with({"name": "capacity", "enableHierarchy": "true"})
    result = imported([rejected])
    assert result.status == 1
    assert "policies" not in result.spec
    assert list(result.spec["extraObjects"].values()) == [rejected]
    assert "Volcano rejects the whole file" in result.said


def test_a_plugin_that_may_be_a_forks_is_kept_with_its_settings(imported):
    plugin = {"name": "acme", "enableJobOrder": False, "arguments": {"depth": 3}}
    assert compiled_conf(imported([conf_with(plugin)]))["tiers"][0]["plugins"][-1] == plugin


def test_declared_extensions_go_into_the_spec(imported, tmp_path):
    extensions = {"plugins": {"binpack": {"arguments": {"binpack.acme": "int"}}}}
    (tmp_path / "fork.yaml").write_text(yaml.safe_dump(extensions))
    plugin = {"name": "binpack", "arguments": {"binpack.acme": 3}}
    result = imported([conf_with(plugin)], f"--extensions={tmp_path / 'fork.yaml'}")
    assert result.spec["volcano"]["extensions"] == extensions
    assert compiled_conf(result)["tiers"][0]["plugins"][-1] == plugin


def test_a_plugin_listed_twice_with_other_switches_is_beyond_a_policy(imported):
    twice = conf_with({"name": "gang", "enablePreemptable": False})
    assert list(imported([twice]).spec["extraObjects"].values()) == [twice]


def test_a_config_map_under_a_name_of_its_own_is_kept(imported):
    other = conf("actions: allocate\ntiers: [{plugins: [{name: gang}, {name: predicates}]}]", name="my-conf")
    result = imported([other])
    assert result.spec["extraObjects"] == {"my-conf": other}
    assert result.changes == []


def test_a_further_policy_sets_back_what_it_must_not_inherit(imported):
    objects = rendered("""
        volcano: {version: v1.15.1}
        policies:
          default:
            tiers: [[gang, predicates, capacity, nodegroup, binpack]]
            plugins: {binpack: {arguments: {binpack.weight: 10, binpack.cpu: 2}}}
          loose: {plugins: {binpack: {arguments: {binpack.weight: 1}}}}
        queues:
          default: {nodeGroups: {required: [a]}}
          web: {policy: loose, nodeGroups: {required: [b]}}
    """)
    result = imported(list(objects.values()))
    assert result.spec["policies"]["loose"] == {"plugins": {"binpack": {"arguments": {"binpack.weight": 1}}}}
    assert result.spec["queues"]["web"]["policy"] == "loose"
    assert result.changes == []
