import pytest

from tests.batch_objects import NODE, findings

CARD = "GPU-0,6,24576,L4,true,hami-core:"


def node(name, register):
    metadata = {"name": name, "annotations": {"volcano.sh/node-vgpu-register": register} if register else {}}
    allocatable = {"pods": "110", "volcano.sh/vgpu-number": "12", "volcano.sh/vgpu-memory": "49152"}
    return NODE | {"metadata": metadata, "status": {"allocatable": allocatable}}


@pytest.mark.parametrize(
    ("registers", "number", "memory", "is_found"),
    [
        ([CARD * 2], 2, 24576, False),
        ([CARD * 2], 3, 1024, True),
        ([CARD * 2], 1, 30000, True),
        ([CARD, CARD * 2], 2, 1024, False),
        ([CARD, None], 2, 1024, False),
    ],
)
def test_each_vgpu_of_a_container_needs_a_card_of_its_own(registers, number, memory, is_found):
    limits = {"volcano.sh/vgpu-number": number, "volcano.sh/vgpu-memory": memory}
    spec = {"schedulerName": "volcano", "containers": [{"name": "main", "resources": {"limits": limits}}]}
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "notebook"}, "spec": spec}
    nodes = (node(f"gpu-{index}", each) for index, each in enumerate(registers))

    assert ("pod-fits-no-node" in findings(pod, *nodes)) is is_found
