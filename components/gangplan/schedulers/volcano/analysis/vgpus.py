"""Whether any node has the cards for a container's vGPUs, which its allocatable amounts do not show."""

from collections.abc import Sequence

from gangplan.analysis.fit.gangs import Member
from gangplan.findings import counted
from gangplan.kube.go_values import parse_integer
from gangplan.kube.nodes import Node
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.obstacles import Cause, Obstacle, Obstacles

_NUMBER, _MEMORY = "volcano.sh/vgpu-number", "volcano.sh/vgpu-memory"
_PERCENTAGE = "volcano.sh/vgpu-memory-percentage"
_REGISTER = "volcano.sh/node-vgpu-register"


def vgpu_obstacles(cluster: Cluster, members: Sequence[Member]) -> Obstacles:
    """Each vGPU of one container comes from another card, and takes all its memory from that card."""
    nodes = _cards_by_node(cluster)
    if not nodes or not all(nodes):
        return
    for role in (member.role for member in members if member.least):
        for limits in (container["resources"]["limits"] for container in role.spec["containers"]):
            number = limits.resources.get(_NUMBER, 0)
            memory = 0 if limits[_PERCENTAGE] else limits.resources.get(_MEMORY, 0)
            if number > (most := max(map(len, nodes))):
                reason = f"needs {number} cards for its {_NUMBER}, and no node has more than {counted(most, 'card')}"
                yield Obstacle(Cause.NO_NODE, limits[_NUMBER], reason, f"ask for at most {most} in one container")
            elif number > max(sum(card >= memory for card in cards) for cards in nodes):
                reason = f"needs {counted(int(number), 'card')} with {memory} {_MEMORY}, which no node has"
                yield Obstacle(Cause.NO_NODE, limits[_MEMORY], reason, "ask for no more memory than one card has")


@per_cluster
def _cards_by_node(cluster: Cluster) -> set[tuple[int, ...]]:
    return {_cards(node) for node in cluster.nodes if node.allocatable.get(_NUMBER)}


def _cards(node: Node) -> tuple[int, ...]:
    """The memory of each. The device plugin lists them as `id,slices,memory,type,health,mode:`."""
    cards = (each.split(",") for each in node.written.resource.annotations[_REGISTER].text.split(":"))
    return tuple(parse_integer(card[2]) or 0 for card in cards if len(card) > 2)
