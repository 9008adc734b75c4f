import pytest
import yaml

from gangplan.inputs.side_files import read_nodes
from gangplan.kube.nodes import nodes_in, with_slices
from tests.queue_objects import cluster_with, kai_queue, node
from tests.schedulers.kai.scenes import GPU, answers, device_class, pod, reported, resource_slice

BARE, TEAM, SLICE = node("a", gpus=0), kai_queue("team"), resource_slice("a", 2)
CLASS = device_class(extendedResourceName=GPU)
CLAIMS = [{"name": "gpu", "resourceClaimTemplateName": "one-gpu"}]


@pytest.mark.parametrize(
    ("objects", "gpus", "answer"),
    [
        ([BARE, CLASS, SLICE], 2, "possible"),
        ([BARE, CLASS, SLICE], 3, "never"),
        ([BARE, CLASS, SLICE, SLICE], 3, "never"),
        ([BARE, SLICE], 2, "unknown"),
        ([BARE, device_class()], 1, "unknown"),
        ([BARE, pod("other", resourceClaims=CLAIMS)], 1, "unknown"),
        ([BARE, CLASS, resource_slice("a", 2, "compute-domain.nvidia.com")], 1, "unknown"),
        ([BARE], 1, "never"),
        ([node("a"), CLASS], 8, "possible"),
        ([node("a"), CLASS], 9, "never"),
    ],
)
def test_gpus_in_slices_count_and_missing_slices_leave_it_unknown(objects, gpus, answer):
    objects = [*objects, TEAM, pod("p", gpus=gpus)]

    assert answers(*objects)["p"] == answer
    assert [each.rule for each in reported(*objects)] == ["error pod-fits-no-node"] * (answer == "never")


def test_older_kai_gives_out_no_gpu_of_a_slice_by_its_extended_resource():
    [found] = reported(BARE, CLASS, SLICE, TEAM, pod("p", gpus=1), kai="v0.16.8")

    assert found[:2] == ("error pod-fits-no-node", "resources:")
    assert "ask through resourceClaims, or run KAI v0.17.0 or later" in found.words


@pytest.mark.parametrize("slices", [[], [SLICE]])
def test_volcano_is_not_vouched_for_on_nodes_with_dra(slices):
    assert answers(BARE, CLASS, *slices, pod("p", gpus=1, scheduler="volcano")) == {"p": "unknown"}


@pytest.mark.parametrize("scheduler", ["kai-scheduler", "volcano"])
def test_a_pod_with_a_claim_is_not_vouched_for(scheduler):
    objects = node("a"), CLASS, SLICE, TEAM

    assert answers(*objects, pod("p", cpu=1, scheduler=scheduler)) == {"p": "possible"}
    assert answers(*objects, pod("p", cpu=1, scheduler=scheduler, resourceClaims=CLAIMS)) == {"p": "unknown"}


def test_quotas_are_compared_with_slices_only_when_those_are_in_the_input():
    [found] = reported(BARE, SLICE, kai_queue("team", gpu=(3, -1)))

    assert "the nodes have 2 gpu" in found.words
    assert reported(BARE, CLASS, kai_queue("team", gpu=(3, -1))) == []


def test_a_file_of_nodes_may_hold_their_slices(tmp_path):
    (file := tmp_path / "nodes.yaml").write_text(yaml.safe_dump_all([BARE, SLICE]))

    for nodes in (read_nodes(file), nodes_in([BARE, SLICE])):
        assert [each.allocatable[GPU] for each in with_slices(nodes, cluster_with(SLICE).resources)] == [2]
