"""Every object, and every part of one, is in the spec or in a note."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gangplan.source.writer import dump
from tests.importer.objects import kai_queue, manifest, ray_cluster, volcano_queue
from tests.strategies import unknown_objects

VOLCANO = "--volcano=v1.15.1"
FINALIZERS = {"finalizers": ["example.com/keep"]}
HOOKS = [{"helm.sh/hook": "post-delete"}, {"helm.sh/hook": "test"}, {"argocd.argoproj.io/hook": "PostDelete"}]


@pytest.mark.parametrize("annotations", HOOKS)
def test_each_hook_is_left_out_with_a_note(annotations, imported):
    jobs = [manifest("batch/v1", "Job", f"tidy-{index}", {"annotations": annotations}) for index in range(8)]
    result = imported([kai_queue("a"), *jobs])
    assert list(result.objects) == ["Queue/a"]
    assert result.changes == []
    assert all(f"info: Job/tidy-{index} is left out" in result.said for index in range(8))


def test_a_queue_that_is_a_hook_stays_with_its_chart(imported):
    result = imported([volcano_queue("a", {"annotations": HOOKS[0]}), volcano_queue("b", parent="a")], VOLCANO)
    assert result.spec["queues"] == {"a": {"external": True}, "b": {"parent": "a"}}
    assert "warning: Queue/a is left out" in result.said


def test_a_hook_does_not_take_the_place_of_its_namesake(imported):
    lasting, hook = (manifest("v1", "ServiceAccount", "x", each) for each in ({}, {"annotations": HOOKS[0]}))
    assert imported([kai_queue("a"), lasting, hook]).objects["ServiceAccount/x"] == lasting


@pytest.mark.parametrize(
    "body", [volcano_queue("a"), ray_cluster("a", {"volcano.sh/queue-name": "default"}), manifest("x/v1", "X", "a")]
)
def test_finalizers_that_a_person_wrote_are_kept(body, imported):
    objects = imported([volcano_queue("b"), body | {"metadata": body["metadata"] | FINALIZERS}], VOLCANO).objects
    [made] = (each for each in objects.values() if each["metadata"]["name"] == "a")
    assert made["metadata"]["finalizers"] == FINALIZERS["finalizers"]


@pytest.mark.parametrize(
    ("objects", "words"),
    [
        ([volcano_queue("a", {"uid": "u", **FINALIZERS})], "metadata.finalizers example.com/keep"),
        ([volcano_queue("a") | {"status": {"state": "Closed"}}], "what controllers manage: status"),
        ([volcano_queue("a", weight=2), volcano_queue("a", weight=3)], "a later definition"),
        ([volcano_queue("a", {"deletionTimestamp": "2026-01-01T00:00:00Z"})], "Queue/a is left alone: being deleted"),
        ([kai_queue("a"), manifest("x/v1", "X", "b", spec={"fromEnv": "HOME"})], "X/b is left alone"),
        ([kai_queue("a"), manifest("x/v1", "X", None, {"generateName": "run-"})], "X/run- is left alone"),
    ],
)
def test_what_is_dropped_is_named(objects, words, imported):
    assert words in imported(objects, VOLCANO).said


_KINDS = [("v1", "Namespace"), ("v1", "Pod"), ("batch/v1", "Job"), ("scheduling.volcano.sh/v1beta1", "Queue")]
_METADATA = [{}, {"uid": "u"}, {"ownerReferences": [{"kind": "Job"}]}, FINALIZERS, {"annotations": HOOKS[0]}]
known_objects = st.builds(
    lambda kind, name, metadata: manifest(*kind, name, metadata),
    st.sampled_from(_KINDS),
    st.sampled_from([*"abcdefgh", "root", "volcano-admission"]),
    st.sampled_from(_METADATA),
)


@settings(derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck))
@given(st.lists(known_objects | unknown_objects, max_size=12, unique_by=lambda each: each["metadata"]["name"]))
def test_every_object_is_in_the_spec_or_in_a_note(imported, objects):
    result = imported(dump([volcano_queue("team"), *objects]), VOLCANO)
    made = result.objects
    for body in objects:
        name = f"{body['kind']}/{body['metadata']['name']}"
        if body["apiVersion"] == "example.com/v1":
            assert made[name] == body
        else:
            assert name in made or name in result.said
