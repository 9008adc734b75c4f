"""Arguments that several components take.

Pulumi infers a package's schema from these classes. It cannot read Literal, unions or postponed annotations, and takes
a field's description from the string below it, though not through inheritance: hence the repeated fields. The spec's
models do the real validation.
"""

from typing import Any, Required, TypedDict

import pulumi


class VolcanoArgs(TypedDict, total=False):
    """The cluster's Volcano, as under `volcano` in a spec."""

    version: Required[str]
    """The installed version, with its patch number."""
    namespace: str
    """Where Volcano is installed. By default volcano-system."""
    release: str
    """Volcano's Helm release. By default volcano."""
    routing: str
    """none, or admissionPolicy to send pods to the scheduler of their queue's policy."""
    scheduler: dict[str, Any]
    """Settings of the scheduler's Deployment."""
    controller: dict[str, Any]
    """How Volcano's controller manager is set up."""
    extensions: dict[str, Any]
    """A fork's own actions, plugins and flags."""


class KaiArgs(TypedDict, total=False):
    """The cluster's KAI Scheduler, as under `kai` in a spec."""

    version: Required[str]
    """The installed version, with its patch number."""
    queue_label_key: str
    """The label by which a workload names its queue. By default kai.scheduler/queue."""
    node_pool_label_key: str
    """The label that puts things in a pool. By default kai.scheduler/node-pool."""
    gpu_sharing: bool
    """Whether pods may ask for a part of a GPU."""
    pools: dict[str, Any]
    """Node pools to check a pool's name against. Only a Scheduling makes their shards."""


class PlacementArgs(TypedDict, total=False):
    """A domain of a topology."""

    topology: Required[pulumi.Input[str]]
    """The topology's name."""
    required: str
    """The level of which one domain must hold all the pods."""
    preferred: str
    """The level to try first. Volcano ignores which level it is."""
