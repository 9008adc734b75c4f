"""KAI's real chart makes of our values what the spec says, and `check` reads values as the chart does."""

import re

import pytest
import yaml

from gangplan.catalogue import product
from gangplan.inputs.manifests import cluster_of
from gangplan.inputs.products import wrapped_values
from gangplan.plan import plan_value
from gangplan.schedulers.kai.view.installation import chart_has, kai_config
from gangplan.schedulers.kai.view.labels import kai_queue_key
from gangplan.schedulers.kai.view.queues import kai_queues
from gangplan.schedulers.kai.view.shards import node_pool_key, shards
from gangplan.source.reader import read_text
from gangplan.source.tree import plain
from gangplan.targets.values import render_values
from tests.harness.kai_operator import chart_of, templated
from tests.harness.upstream import KAI
from tests.support import findings_of

pytestmark = pytest.mark.parametrize("release", KAI, ids=str)


def cluster_on(release, documents):
    return cluster_of(documents, {"kai": product("kai").release(release.version)})


def test_the_chart_installs_what_the_spec_says(release):
    default = {"managedBy": "chart", "placementStrategy": "spread", "actions": {"consolidation": {"enabled": True}}}
    kai = {"queueLabelKey": "team", "nodePoolLabelKey": "pool", "gpuSharing": True}
    pools = {"default": default, "h100": {"timeBasedFairShare": {}}}
    plan = plan_value({"kai": {"version": release.version, "pools": pools, **kai}})
    installed = cluster_on(release, templated(render_values(plan, {}), release))

    by_hand = " ".join(each.fix for each in plan.findings)
    config = kai_config(installed)["spec"]
    assert config["admission"]["gpuSharing"].value is True
    assert config["prometheus"]["enabled"].boolean(False) == ("spec.prometheus.enabled" not in by_hand)
    assert (kai_queue_key(installed) == "team") == ("queueLabelKey" not in by_hand)
    assert (node_pool_key(installed) == "pool") == ("nodePoolLabelKey" not in by_hand)
    [ours, _], [theirs] = shards(plan.cluster), shards(installed)
    assert plain(ours.spec.raw).items() <= theirs.spec.raw.items()


def test_the_chart_leaves_its_shard_to_us_where_it_can(release):
    plan = plan_value({"kai": {"version": release.version, "pools": {"default": {"kValue": 2}}}})
    made = shards(cluster_on(release, templated(render_values(plan, {}), release)))
    assert bool(made) == (release != KAI[-1])


def test_values_are_read_as_the_chart_reads_them(release):
    values = {
        "global": {"nodePoolLabelKey": "pool"},
        "podgrouper": {"queueLabelKey": "team"},
        "scheduler": {"placementStrategy": "spread", "args": {"v": "4"}},
        "defaultQueue": {"parentName": "all", "childResources": {"gpu": {"quota": 8}}},
    }

    def seen_in(cluster):
        queues = {name: (each.parent, each.quota, each.limit) for name, each in kai_queues(cluster).queues.items()}
        settings = [(each.spec["placementStrategy"].text_map, each.spec["args"].text_map) for each in shards(cluster)]
        return kai_queue_key(cluster), node_pool_key(cluster), queues, settings

    read = wrapped_values(read_text(text := yaml.safe_dump(values)).documents[0])
    assert seen_in(cluster_on(release, read.values())) == seen_in(cluster_on(release, templated(text, release)))


def test_the_catalogue_has_every_value_that_a_template_reads(release):
    texts = (file.read_text() for file in (chart_of(release) / "templates").rglob("*.*"))
    read = {key for text in texts for key in re.findall(r"\.Values\.([a-z]\w*\.\w+)", text)}
    assert [key for key in read if not chart_has(product("kai").release(release.version), key)] == []


def test_the_charts_own_values_draw_no_finding(release):
    own = wrapped_values(read_text((chart_of(release) / "values.yaml").read_text()).documents[0])["kai"]
    assert findings_of(yaml.safe_dump(plain(own)), kai=release.version) == []
