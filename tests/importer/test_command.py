"""Exit statuses, secrets and the order of the input."""

import pytest
import yaml

from gangplan.plan import plan_file
from tests.importer.objects import conf_with, manifest, node, ray_cluster, rendered, volcano_queue
from tests.importer.running import gangplan
from tests.support import SPECS, objects_of

METRICS = {"type": "elasticsearch", "address": "http://es:9200", "elasticsearch.password": "hunter2"}


def backwards(tree):
    if isinstance(tree, dict):
        return {key: backwards(tree[key]) for key in reversed(tree)}
    return list(map(backwards, tree)) if isinstance(tree, list) else tree


def test_the_spec_does_not_depend_on_the_order_of_objects_or_keys():
    objects = [*rendered((SPECS / "ray-on-volcano.yaml").read_text().replace("apiVersion: gangplan/v1\n", "")).values()]
    objects += [node("a", {"x": "1", "y": "2"}), node("b", {"y": "2", "x": "1"})]
    texts = (yaml.safe_dump_all(each, sort_keys=False) for each in (objects, backwards(objects)[::-1]))
    one, other = (gangplan("import", "-", stdin=text).stdout for text in texts)
    assert "trainer" in one
    assert one == other


def test_after_an_error_the_spec_is_printed_and_the_finding_points_at_the_input(imported):
    result = imported([volcano_queue("a", parent="b"), volcano_queue("b", parent="a")])
    assert result.status == 1
    assert result.spec["queues"] == {"a": {"parent": "b"}, "b": {"parent": "a"}}
    assert "input.yaml:6: error" in result.said


def test_a_file_that_cannot_be_read_in_full_gives_no_spec(imported):
    result = imported(yaml.safe_dump(volcano_queue("a")) + "---\nkind: [Queue\n")
    assert (result.status, result.text) == (1, "")


@pytest.mark.parametrize(
    ("source", "words"),
    [(SPECS / "node-groups.yaml", "is a spec already"), ([node("a")], "say so with --volcano or --kai")],
)
def test_an_input_that_cannot_be_imported_is_refused(source, words, imported):
    result = imported(source)
    assert (result.status, result.text) == (2, "")
    assert words in result.said


def test_a_version_that_the_input_does_not_show_is_said_to_be_assumed(imported):
    assert "import again with --volcano" in imported([volcano_queue("a")]).said
    assert imported([volcano_queue("a")], "--volcano=v1.13.3").said == ""


def test_the_metrics_password_comes_from_the_environment(imported):
    result = imported([conf_with({"name": "usage"}, metrics=METRICS)])
    metrics = result.spec["policies"]["default"]["metrics"]
    assert metrics["elasticsearch.password"] == {"fromEnv": "ELASTICSEARCH_PASSWORD"}
    assert "export ELASTICSEARCH_PASSWORD" in result.said
    assert "hunter2" not in result.text + result.said
    assert result.changes == []


def test_no_password_shows_in_what_is_kept_as_it_is(imported):
    rejected = conf_with({"name": "capacity", "enableHierarchy": "true"}, metrics=METRICS)
    result = imported([rejected, manifest("v1", "Secret", "redis", stringData={"auth": "hunter2"})])
    assert result.spec["extraObjects"]["redis"]["stringData"] == {"auth": {"fromEnv": "AUTH"}}
    assert "hunter2" not in result.text + result.said


def test_each_secret_of_a_workload_gets_a_variable_that_gives_it_back(imported):
    def ray(name, token):
        env = {"HF_TOKEN": token, "MAX_TOKENS": "512", "REDIS_PASSWORD": "$(OTHER)"}
        container = {"name": "ray", "image": "ray:2", "env": [{"name": key, "value": env[key]} for key in env]}
        return ray_cluster(name, {"volcano.sh/queue-name": "default"}, containers=[container])

    rays = [ray("a", "hunter2"), ray("b", "hunter3")]
    result = imported(rays)
    assert "hunter" not in result.text + result.said
    assert list(objects_of(plan_file(result.file), {"HF_TOKEN": "hunter2", "HF_TOKEN_2": "hunter3"}).values()) == rays
