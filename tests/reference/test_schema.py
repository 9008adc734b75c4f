"""`gangplan schema` accepts what the loader accepts, and refuses typos."""

import json

import pytest
import yaml
from click.testing import CliRunner
from jsonschema import Draft7Validator

from gangplan.catalogue import product
from gangplan.cli import main
from gangplan.findings import has_errors
from tests.support import SPECS, STACKS, plan_of

SPEC_FILES = [*SPECS.glob("*.yaml"), *(file for file in STACKS.glob("*.yaml") if "gangplan/v1" in file.read_text())]
HEAD = {"apiVersion": "gangplan/v1", "volcano": {"version": "v1.15.1"}}
TIERS = [["priority", "gang"], ["predicates", "proportion", "binpack", "usage", "network-topology-aware"]]
FORK = {"version": "v1.15.1", "extensions": {"plugins": {"acme": {"arguments": {"acme.weight": "int"}}}}}


def policy(**keys):
    return {"policies": {"default": {"tiers": TIERS} | keys}}


def plugin(name, **settings):
    return policy(plugins={name: settings})


def scheduler(**keys):
    return {"volcano": {"version": "v1.15.1", "scheduler": keys}}


@pytest.fixture(scope="module")
def schema():
    return json.loads(CliRunner().invoke(main, ["schema"], catch_exceptions=False).stdout)


def complaints(schema, spec):
    return [f"{error.json_path}: {error.message}" for error in Draft7Validator(schema).iter_errors(spec)]


def undescribed(node, path=""):
    for key, each in node.get("properties", {}).items():
        yield from [f"{path}.{key}"] if not each.get("description") else []
        yield from undescribed(each, f"{path}.{key}")
    for part in ("additionalProperties", "items"):
        yield from undescribed(node[part], path) if node.get(part) else []


def test_it_is_a_valid_schema(schema):
    Draft7Validator.check_schema(schema)


def test_every_key_has_hover_text(schema):
    assert [*undescribed(schema), *undescribed(schema["definitions"]["switches"])] == []


def test_it_offers_the_catalogues_plugins_and_their_arguments(schema):
    described = schema["properties"]["policies"]["additionalProperties"]["properties"]
    offered = [choice.get("const") for choice in described["tiers"]["items"]["items"]["anyOf"]]
    assert offered == [*product("volcano").plugins, None]
    strict = described["plugins"]["properties"]["nodegroup"]["properties"]["arguments"]["properties"]["strict"]
    assert strict["description"].endswith("Takes: true or false. Default: true. Volcano v1.13.0 or later.")


@pytest.mark.parametrize("file", sorted(SPEC_FILES), ids=lambda file: file.name)
def test_it_accepts_the_projects_specs(schema, file):
    assert complaints(schema, yaml.safe_load(file.read_text())) == []


@pytest.mark.parametrize(
    "spec",
    [
        {"queues": {"a": None, "b": {"limit": None, "weight": "2", "reclaimable": "no", "priority": 3.0}}},
        {"queues": {"7": {"limit": {"cpu": 0.5, "memory": "unlimited"}, "labels": {"a": True}}}, "protect": 1},
        {"queues": {"a": {"nodeGroups": {"required": "h100", "preferred": [7]}}}},
        {"kai": {"version": "v0.17.0"}, "queues": {"a": {"scheduler": "kai", "weight": {"cpu": 2}}}},
        {"topologies": {"t": {"hyperNodes": "external", "levels": ["a.io/zone", {"name": "r", "label": "a.io/r"}]}}},
        {"nodes": {"pool": None, "other": {"taints": [{"key": "a", "value": None}]}}},
        scheduler(flags={"--v": 4, "node-selector": ["a:b", "c:d"], "enable-pprof": True}),
        policy(actions="enqueue, allocate", configurations={"allocate": None}),
        policy(metrics={"type": "elasticsearch", "address": "a", "elasticsearch.password": {"fromEnv": "A"}}),
        plugin("gang", enablePreemptable=False, arguments=None),
        plugin("binpack", arguments={"binpack.resources": ["a.io/gpu"], "binpack.resources.a.io/gpu": 2}),
        plugin("usage", arguments={"thresholds": {"cpu": 70}}),
        plugin("network-topology-aware", arguments={"binpack.cpu": 2}),
        {"volcano": FORK} | policy(tiers=[*TIERS, ["acme"]], plugins={"acme": {"arguments": {"acme.weight": 1}}}),
    ],
    ids=json.dumps,
)
def test_it_accepts_each_form_that_the_loader_does(schema, spec):
    findings = plan_of(json.dumps(HEAD | spec)).findings
    assert not has_errors(findings), findings
    assert complaints(schema, HEAD | spec) == []


@pytest.mark.parametrize(
    "overlay",
    [
        {"volcano": {"scheduler": {"replicas": 2, "managedBy": None}}, "kai": None},
        {"queues": {"a": None, "b": {"limit": {"cpu": None}}}, "topologies": {"t": {"hyperNodes": "discovery"}}},
        {"ray": {"trainer": {"placement": {"required": "rack"}}}, "nodes": "nodes.yaml"},
        policy(plugins={"gang": None, "binpack": {"enableNodeOrder": None, "arguments": {"binpack.cpu": None}}}),
        plugin("declared-in-the-base", arguments={"a": 1}),
    ],
    ids=json.dumps,
)
def test_an_overlay_may_leave_out_or_remove_anything(schema, overlay):
    assert complaints(schema, {"extends": "base.yaml"} | overlay) == []


@pytest.mark.parametrize(
    ("typo", "spec"),
    [
        ("queus", {"queus": {}}),
        ("limt", {"extends": "base.yaml", "queues": {"a": {"limt": {}}}}),
        ("heavy", {"queues": {"a": {"weight": "heavy"}}}),
        ("maybe", {"protect": "maybe"}),
        ("label", {"topologies": {"t": {"levels": [{"name": "rack"}]}}}),
        ("helm", scheduler(managedBy="helm")),
        ("101", scheduler(replicas=101)),
        ("schedule-perod", scheduler(flags={"schedule-perod": "1s"})),
        ("Allocate", policy(actions=["Allocate"])),
        ("gangs", policy(tiers=[["gangs"]])),
        ("binpak", plugin("binpak")),
        ("enabledHierarchy", plugin("capacity", enabledHierarchy=True)),
        ("binpack.wieght", plugin("binpack", arguments={"binpack.wieght": 1})),
        ("1.5", plugin("binpack", arguments={"binpack.weight": 1.5})),
        ("memory", plugin("usage", arguments={"thresholds": {"memory": 70}})),
        ("pack", plugin("deviceshare", arguments={"deviceshare.SchedulePolicy": "pack"})),
        ("cache", policy(configurations={"allocate": {"arguments": {"cache": True}}})),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_it_refuses_a_typo(schema, typo, spec):
    (complaint,) = complaints(schema, HEAD | spec)
    assert typo in complaint
