"""How an object must be created, changed and deleted, and what `deploy` asks the homes about theirs."""

import hashlib
import json
import re
from abc import abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from gangplan.compiler import Manifest
from gangplan.kube import kinds
from gangplan.kube.objects import ObjectId
from gangplan.registry import WORKLOAD_SECTIONS, Interface
from gangplan.spec import Spec
from gangplan.view.workload_kind import workload_kinds

FINGERPRINT = "gangplan/fixed-at-start"
"""On a workload: a digest of the parts that are read only when it starts."""


@dataclass(eq=False)
class Treatment:
    protect: bool = False
    patched: str | None = None
    """The field that a second resource, a Patch, keeps up to date. The first only creates and deletes the object."""
    replace_on: tuple[str, ...] = ()
    replacement_trigger: int | None = None
    """A value whose change replaces the object, where no path can say so."""
    ignore: tuple[str, ...] = ()
    force: bool = False
    """Take fields from another manager instead of failing."""
    needs_queues: bool = False
    """A webhook judges it by queues that the same run may not have created or changed yet."""
    waits_for_patches: bool = True
    """Whether the objects that it follows must be up to date, or need only exist."""
    guard_edits: bool = False
    replaced_by_provider: tuple[str, ...] = ()
    """Paths at whose change the provider replaces it unasked. No hook could stop that, so the guard hides them."""
    annotations: Mapping[str, str] = field(default_factory=dict)
    """Those that steer the provider."""
    api_versions: tuple[str, ...] = ()
    """Under any of these it is the same object."""


class Deployer(Interface):
    """For a home whose objects need more care than Pulumi gives them."""

    digests: ClassVar[tuple[str, ...]] = ()
    """Annotations that hash other values, and so must wait for every Output."""
    passing_refusal: ClassVar[re.Pattern[str] | None] = None
    """Its webhook's refusals that depend on other objects, which the same run may be about to change."""
    if_still_refused: ClassVar[str] = ""
    """What to say when the retries for the object `{name}` have run out."""
    without_hooks: ClassVar[str] = ""
    """What the user of a Pulumi that has no hooks must do instead."""

    @abstractmethod
    def treatment(self, manifest: Manifest, parent_queues: Collection[str]) -> Treatment | None:
        """None for an object that is not its own, or needs nothing special."""


class SchedulerDeployer(Deployer):
    @abstractmethod
    def queue_labels(self, spec: Spec, queue: Manifest) -> dict[str, str]:
        """Those that send a workload to it."""

    @abstractmethod
    def scheduler_name(self, policy: str | None) -> str:
        """What the pods in a queue with this policy must ask for."""


def treatment_of(manifest: Manifest, spec: Spec, parent_queues: Collection[str]) -> Treatment:
    special = (each.treatment(manifest, parent_queues) for each in Deployer.registered().values())
    treatment = replace(next(filter(None, special), Treatment()), protect=spec.protect and manifest.is_protectable)
    ignores_edits = is_placed_workload(manifest) and bool(fixed_at_start(manifest.body))
    if spec.adopt:
        # Pulumi cannot replace what it imports. A change that needs it is refused, by the server or by the guard.
        return replace(treatment, replace_on=(), replacement_trigger=None, force=True, guard_edits=ignores_edits)
    if manifest.id.group_kind == kinds.PRIORITY_CLASS:
        return replace(treatment, replace_on=kinds.facts_of(kinds.PRIORITY_CLASS).immutable)
    if ignores_edits:
        section, name = manifest.entry[:2]
        if getattr(spec, str(section))[name].on_immutable_change == "replace":
            return replace(treatment, replace_on=(annotation_path(FINGERPRINT),))
        return replace(treatment, guard_edits=True)
    return treatment


def is_placed_workload(manifest: Manifest) -> bool:
    """Its entry in the spec may make a PodGroup too."""
    return manifest.entry[0] in WORKLOAD_SECTIONS and manifest.id.group_kind in workload_kinds()


def fixed_at_start(body: Mapping[str, Any]) -> Mapping[str, Any]:
    kind = workload_kinds().get(ObjectId.of(body).group_kind)
    return kind.fixed_at_start(body) if kind else {}


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def annotation_path(key: str) -> str:
    return f'metadata.annotations["{key}"]'
