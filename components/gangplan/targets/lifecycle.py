"""When each object is applied and whether it may be deleted, in the words of Helm, Argo CD and Flux."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from gangplan.compiler import Manifest, Owner
from gangplan.kube.field import Resource
from gangplan.kube.objects import ObjectId
from gangplan.source.tree import plain

HELM_KEEP = {"helm.sh/resource-policy": "keep"}
_FLUX_KEEP = {"kustomize.toolkit.fluxcd.io/prune": "disabled"}
_ARGO_WAVE = "argocd.argoproj.io/sync-wave"
_ARGO_OPTIONS = "argocd.argoproj.io/sync-options"
_ARGO_KEEP = ("Prune=false", "Delete=false")


@dataclass(eq=False)
class Step:
    manifest: Manifest
    wave: int
    """All that it depends on is in earlier waves. The first is 0."""
    kept: bool

    def annotated(self) -> dict[str, Any]:
        """A sync wave that the user wrote stands."""
        body: dict[str, Any] = plain(self.manifest.body)
        written = _annotations(self.manifest)
        added = {_ARGO_WAVE: str(self.wave)} if self.wave and _ARGO_WAVE not in written else {}
        if self.kept:
            options = ",".join(filter(None, (written.get(_ARGO_OPTIONS), *_ARGO_KEEP)))
            added |= HELM_KEEP | _FLUX_KEEP | {_ARGO_OPTIONS: options}
        if added:
            body["metadata"]["annotations"] = dict(sorted((written | added).items()))
        return body


def steps_of(manifests: Sequence[Manifest], *, protect: bool) -> list[Step]:
    """`manifests` are in apply order."""
    waves: dict[ObjectId, int] = {}
    for manifest in manifests:
        waves[manifest.id] = max((waves[needed] + 1 for needed in manifest.after if needed in waves), default=0)
    kept = {manifest.id for manifest in manifests if _must_stay(manifest, protect)}
    for manifest in reversed(manifests):
        if manifest.id in kept and manifest.id.kind == "Queue":  # no scheduler lets a parent go before its child
            kept.update(manifest.after)
    return [Step(manifest, waves[manifest.id], manifest.id in kept) for manifest in manifests]


def _must_stay(manifest: Manifest, protect: bool) -> bool:
    return (
        manifest.owner is Owner.UPSTREAM
        or (protect and manifest.is_protectable)
        or HELM_KEEP.items() <= _annotations(manifest).items()
    )


def _annotations(manifest: Manifest) -> dict[str, str]:
    return Resource(manifest.body).annotations.text_map
