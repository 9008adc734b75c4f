import pytest

from gangplan.kube.names import is_dns_label
from gangplan.plan import plan_value
from gangplan.schedulers.volcano.compiler.hypernodes import hypernode_name
from tests.compiler.helpers import compiled, scenario

LEVELS = [{"name": "spine", "label": "s"}, {"name": "rack", "label": "r"}]


def test_hypernodes_select_by_their_whole_path_and_the_host_is_no_tier():
    objects = scenario("ray-on-volcano")
    hypernodes = {body["metadata"]["name"]: body["spec"] for body in objects.values() if body["kind"] == "HyperNode"}

    assert {name: spec["tier"] for name, spec in hypernodes.items()} == {
        "fabric-s1-r1": 1,
        "fabric-s1-r2": 1,
        "fabric-s1": 2,
    }
    [member] = hypernodes["fabric-s1-r1"]["members"]
    assert member["selector"] == {"labelMatch": {"matchLabels": {"example.com/spine": "s1", "example.com/rack": "r1"}}}
    children = [member["selector"]["exactMatch"]["name"] for member in hypernodes["fabric-s1"]["members"]]
    assert children == ["fabric-s1-r1", "fabric-s1-r2"]
    assert not any(body["kind"] == "Node" for body in objects.values())


@pytest.mark.parametrize(("version", "tier_name"), [("v1.13.3", None), ("v1.14.0", "rack")])
def test_equal_rack_names_under_two_spines_are_two_racks(version, tier_name):
    nodes = {"a": {"labels": {"s": "1", "r": "x"}}, "b": {"labels": {"s": "2", "r": "x"}}, "outside": {}}
    objects = compiled(volcano={"version": version}, nodes=nodes, topologies={"t": {"levels": LEVELS}})

    assert list(objects) == ["HyperNode/t-1-x", "HyperNode/t-2-x", "HyperNode/t-1", "HyperNode/t-2"]
    assert objects["HyperNode/t-1-x"]["spec"].get("tierName") == tier_name


def test_names_are_valid_and_never_collide():
    domains = [("a-b", "c"), ("a", "b-c"), ("a", "b", "c"), ("A", "b_c"), ("x" * 63, "1"), ("x" * 63, "2")]
    names = {hypernode_name("t", domain) for domain in domains}

    assert len(names) == len(domains)
    assert all(map(is_dns_label, names))
    assert hypernode_name("t", ("rack-1",)) == "t-rack-1-44eb104e", "renaming a HyperNode replaces it"


def test_discovery_emits_nothing_and_feeds_the_chart_with_the_entry_that_it_discards():
    topologies = {"t": {"levels": LEVELS, "hyperNodes": "discovery"}}
    result = plan_value({"volcano": {"version": "v1.15.1"}, "topologies": topologies}).release({})

    assert result.emitted == []
    [source] = result.chart_values["custom"]["controller_config_override"]["networkTopologyDiscovery"]
    assert (source["source"], source["enabled"]) == ("label", True)
    labels = [level["nodeLabel"] for level in source["config"]["networkTopologyTypes"]["t"]]
    assert labels == ["s", "r", "kubernetes.io/hostname"]


@pytest.mark.parametrize(("version", "alias"), [("v0.16.8", {}), ("v0.17.0", {"alias": "spine"})])
def test_a_kai_level_gets_its_name_as_an_alias_where_kai_has_them(version, alias):
    objects = compiled(kai={"version": version}, topologies={"t": {"levels": [LEVELS[0], "rack"]}})
    assert objects["Topology/t"]["spec"]["levels"] == [{"nodeLabel": "s", **alias}, {"nodeLabel": "rack"}]
