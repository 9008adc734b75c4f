"""Register each object with Pulumi. Resource names and types make the URNs, which are public: do not change them."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any, NamedTuple

import pulumi
from pulumi.output import UNKNOWN

from gangplan.compiler import Manifest, Owner
from gangplan.deploy.desired import Desired
from gangplan.deploy.hooks import Hooks
from gangplan.deploy.treatment import Treatment, annotation_path, treatment_of
from gangplan.kube.objects import ObjectId

_PROVIDER_VERSION = version("pulumi-kubernetes")  # as the SDK's own classes ask for, so both get one default provider
_ONE_MANAGER = {"pulumi.com/patchFieldManager": "gangplan"}
_FORCE = {"pulumi.com/patchForce": "true"}
_NO_DRY_RUN = "gangplan/checked-at-update"


class Registered(NamedTuple):
    exists: pulumi.Resource
    is_current: pulumi.Resource


def register(
    component: pulumi.ComponentResource,
    name: str,
    desired: Desired,
    manifests: Iterable[Manifest],
    parent_queues: Collection[str],
) -> dict[ObjectId, Registered]:
    hooks = Hooks(component, f"gangplan:{type(component).__name__}:{name}")
    registered: dict[ObjectId, Registered] = {}
    for manifest in manifests:
        treatment = treatment_of(manifest, desired.plan.spec, parent_queues)
        earlier = [registered[needed] for needed in manifest.after if needed in registered]
        after = [each.is_current if treatment.waits_for_patches else each.exists for each in earlier]
        # No Kubernetes name has a slash, so two components' names cannot run together.
        resource_name = f"{name}/{_provider_id(manifest.id)}"
        registered[manifest.id] = _Object(component, hooks, desired, resource_name, manifest, treatment).register(after)
    return registered


@dataclass(eq=False)
class _Object:
    component: pulumi.ComponentResource
    hooks: Hooks
    desired: Desired
    name: str
    manifest: Manifest
    treatment: Treatment

    def register(self, after: list[pulumi.Resource]) -> Registered:
        if self.manifest.owner is Owner.UPSTREAM:
            patch = self._patch(after)
            return Registered(patch, patch)
        own = self._own(after)
        if not self.treatment.patched:
            return Registered(own, own)
        judged_by_others = self.treatment.needs_queues and pulumi.runtime.is_dry_run()
        return Registered(own, self._patch([own], changes_with=own if judged_by_others else None))

    def _own(self, after: list[pulumi.Resource]) -> pulumi.Resource:
        treatment, adopt, previewing = self.treatment, self.desired.plan.spec.adopt, pulumi.runtime.is_dry_run()
        if adopt:  # an absent object cannot be imported, so a Patch, which takes over or creates alike, goes first
            after = [self._patch(after, adopts=True), *after]
        # A dry run of its creation would meet the object that it takes over or replaces, or miss its queue.
        skips_dry_run = previewing and bool(adopt or treatment.needs_queues or treatment.replace_on)
        marks, ignored_marks = _provider_marks(force=treatment.force, skips_dry_run=skips_dry_run)
        hidden = treatment.replaced_by_provider if treatment.guard_edits else ()
        options = pulumi.ResourceOptions(
            depends_on=after,
            protect=treatment.protect or None,
            ignore_changes=[*treatment.ignore, *hidden, *filter(None, [treatment.patched]), *ignored_marks],
            replace_on_changes=list(treatment.replace_on),
            replacement_trigger=treatment.replacement_trigger,
            delete_before_replace=True,  # its name is fixed, so the new one would collide with the old
            import_=_provider_id(self.manifest.id) if adopt and not previewing else None,
            hooks=self._binding(self._before_update()),
        )
        return self._resource(self.manifest.id.kind, self.name, self._inputs(marks), options)

    def _patch(
        self, after: list[pulumi.Resource], *, adopts: bool = False, changes_with: pulumi.Resource | None = None
    ) -> pulumi.Resource:
        options = pulumi.ResourceOptions(
            depends_on=after,
            protect=False,
            ignore_changes=["*"] if adopts else None,
            retain_on_delete=True,  # deleting a Patch would strip its fields, and earlier values do not come back
            hooks=self._binding([]),
        )
        inputs = self._inputs(_FORCE)
        if changes_with:
            self._skip_dry_run_of_a_change(inputs["metadata"], changes_with)
        name = f"{self.name}:adopt" if adopts else self.name
        return self._resource(f"{self.manifest.id.kind}Patch", name, inputs, options)

    def _skip_dry_run_of_a_change(self, metadata: dict[str, Any], first: pulumi.Resource) -> None:
        """A dry run would judge one queue's new quota by the old quota of the others, and fail the preview.

        The whole map waits for the first resource, since an Output cannot leave out its own key, and the provider
        takes a null for a change.
        """
        usual = metadata["annotations"]
        marked = {**usual, _NO_DRY_RUN: pulumi.Output.from_input(UNKNOWN)}
        metadata["annotations"] = first.urn.apply(lambda _: marked if self.name in self.hooks.updating else usual)

    def _inputs(self, marks: Mapping[str, Any]) -> dict[str, Any]:
        inputs: dict[str, Any] = self.desired.inputs(self.manifest.id)
        written = inputs["metadata"].get("annotations") or {}
        inputs["metadata"]["annotations"] = {**_ONE_MANAGER, **self.treatment.annotations, **marks, **written}
        return inputs

    def _before_update(self) -> list[Any]:
        if self.treatment.needs_queues and self.treatment.patched:
            return self.hooks.note_update
        if not self.treatment.guard_edits:
            return []
        return (
            self.hooks.refuse_hidden_edits if self.treatment.replaced_by_provider else self.hooks.refuse_ignored_edits
        )

    def _binding(self, before_update: list[Any]) -> pulumi.ResourceHookBinding | None:
        on_error = self.hooks.retry if self.treatment.needs_queues else []
        if not (on_error or before_update):
            return None
        return pulumi.ResourceHookBinding(before_update=before_update, on_error=on_error)

    def _resource(
        self, kind: str, name: str, inputs: dict[str, Any], options: pulumi.ResourceOptions
    ) -> pulumi.Resource:
        """One class serves every kind, and unlike the SDK's it leaves keys as the compiler wrote them."""
        api_version = self.manifest.body["apiVersion"]
        aliases = [
            pulumi.Alias(type_=_token(each, kind)) for each in self.treatment.api_versions if each != api_version
        ]
        shared = pulumi.ResourceOptions(parent=self.component, version=_PROVIDER_VERSION, aliases=aliases)
        return pulumi.CustomResource(_token(api_version, kind), name, inputs, shared.merge(options))


def _provider_marks(*, force: bool, skips_dry_run: bool) -> tuple[dict[str, Any], list[str]]:
    """The annotations that steer the provider, and the paths of those whose changes it must not see."""
    marks: dict[str, Any] = dict(_FORCE) if force else {}
    # Once forced, always forced: the former manager of an adopted object goes on sharing its fields.
    ignored = [] if force else list(_FORCE)
    if skips_dry_run:
        # The provider makes none for an object with an unknown value, and being ignored, this one is no change.
        marks[_NO_DRY_RUN] = pulumi.Output.from_input(UNKNOWN)
        ignored.append(_NO_DRY_RUN)
    return marks, list(map(annotation_path, ignored))


def _provider_id(object_id: ObjectId) -> str:
    return "/".join(filter(None, (object_id.namespace, object_id.name)))


def _token(api_version: str, kind: str) -> str:
    return f"kubernetes:{api_version if '/' in api_version else f'core/{api_version}'}:{kind}"
