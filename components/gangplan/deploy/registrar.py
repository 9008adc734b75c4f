"""Register each object with Pulumi. Resource names and types make the URNs, which are public: do not change them."""

from collections.abc import Collection, Mapping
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


class Registrar:
    def __init__(
        self, component: pulumi.ComponentResource, name: str, desired: Desired, parent_queues: Collection[str]
    ) -> None:
        self._component, self._name, self._desired, self._parent_queues = component, name, desired, parent_queues
        self._hooks = Hooks(component, f"gangplan:{type(component).__name__}:{name}")
        self.registered: dict[ObjectId, Registered] = {}

    def register(self, manifest: Manifest) -> None:
        treatment = treatment_of(manifest, self._desired.plan.spec, self._parent_queues)
        earlier = [self.registered[needed] for needed in manifest.after if needed in self.registered]
        after = [each.is_current if treatment.waits_for_patches else each.exists for each in earlier]
        if manifest.owner is Owner.UPSTREAM:
            exists = is_current = self._patch(manifest, treatment, after)
        else:
            exists = is_current = self._own(manifest, treatment, after)
            if treatment.patched:
                judged_by_others = treatment.needs_queues and pulumi.runtime.is_dry_run()
                first = exists if judged_by_others else None
                is_current = self._patch(manifest, treatment, [exists], changes_with=first)
        self.registered[manifest.id] = Registered(exists, is_current)

    def _own(self, manifest: Manifest, treatment: Treatment, after: list[pulumi.Resource]) -> pulumi.Resource:
        adopt, previewing = self._desired.plan.spec.adopt, pulumi.runtime.is_dry_run()
        if adopt:
            # An absent object cannot be imported, so a Patch, which takes over or creates alike, goes first.
            once = pulumi.ResourceOptions(ignore_changes=["*"])
            after = [self._patch(manifest, treatment, after, suffix=":adopt", options=once), *after]
        # A dry run of its creation would meet the object that it takes over or replaces, or miss its queue.
        skips_dry_run = previewing and bool(adopt or treatment.needs_queues or treatment.replace_on)
        marks, ignored_marks = _provider_marks(force=treatment.force, skips_dry_run=skips_dry_run)
        options = pulumi.ResourceOptions(
            depends_on=after,
            protect=treatment.protect or None,
            ignore_changes=[*treatment.ignore, *filter(None, [treatment.patched]), *ignored_marks],
            replace_on_changes=list(treatment.replace_on),
            replacement_trigger=treatment.replacement_trigger,
            delete_before_replace=True,  # its name is fixed, so the new one would collide with the old
            import_=_provider_id(manifest.id) if adopt and not previewing else None,
            hooks=self._binding(treatment, self._before_update(treatment)),
        )
        return self._resource(manifest, treatment, self._annotations(manifest, treatment, marks), options)

    def _before_update(self, treatment: Treatment) -> list[Any]:
        if treatment.needs_queues and treatment.patched:
            return self._hooks.note_update
        return self._hooks.refuse_ignored_edits if treatment.guard_edits else []

    def _patch(
        self,
        manifest: Manifest,
        treatment: Treatment,
        after: list[pulumi.Resource],
        *,
        suffix: str = "",
        options: pulumi.ResourceOptions | None = None,
        changes_with: pulumi.Resource | None = None,
    ) -> pulumi.Resource:
        # Deleting a Patch would strip its fields, and earlier values do not come back.
        own = pulumi.ResourceOptions(
            depends_on=after, retain_on_delete=True, protect=False, hooks=self._binding(treatment, [])
        )
        annotations: Any = self._annotations(manifest, treatment, _FORCE)
        if changes_with:
            annotations = self._skip_dry_run_of_a_change(manifest, annotations, changes_with)
        return self._resource(manifest, treatment, annotations, own.merge(options), type_suffix="Patch", suffix=suffix)

    def _skip_dry_run_of_a_change(
        self, manifest: Manifest, annotations: dict[str, Any], first: pulumi.Resource
    ) -> pulumi.Output[dict[str, Any]]:
        """A dry run would judge one queue's new quota by the old quota of the others, and fail the preview.

        The whole map waits for the first resource, since an Output cannot leave out its own key, and the provider
        takes a null for a change.
        """
        name = self._resource_name(manifest.id)
        marked = {**annotations, _NO_DRY_RUN: pulumi.Output.from_input(UNKNOWN)}
        return first.urn.apply(lambda _: marked if name in self._hooks.updating else annotations)

    def _annotations(self, manifest: Manifest, treatment: Treatment, marks: Mapping[str, Any]) -> dict[str, Any]:
        return {**_ONE_MANAGER, **treatment.annotations, **marks, **self._desired.annotations(manifest)}

    def _binding(self, treatment: Treatment, before_update: list[Any]) -> pulumi.ResourceHookBinding | None:
        on_error = self._hooks.retry if treatment.needs_queues else []
        return (
            pulumi.ResourceHookBinding(before_update=before_update, on_error=on_error)
            if on_error or before_update
            else None
        )

    def _resource(
        self,
        manifest: Manifest,
        treatment: Treatment,
        annotations: pulumi.Input[Mapping[str, Any]],
        options: pulumi.ResourceOptions,
        *,
        type_suffix: str = "",
        suffix: str = "",
    ) -> pulumi.Resource:
        """One class serves every kind, and unlike the SDK's it leaves keys as the compiler wrote them."""
        inputs = self._desired.inputs(manifest)
        inputs["metadata"]["annotations"] = annotations
        api_version, kind = manifest.body["apiVersion"], manifest.id.kind + type_suffix
        aliases = [pulumi.Alias(type_=_token(each, kind)) for each in treatment.api_versions if each != api_version]
        shared = pulumi.ResourceOptions(parent=self._component, version=_PROVIDER_VERSION, aliases=aliases)
        name = self._resource_name(manifest.id) + suffix
        return pulumi.CustomResource(_token(api_version, kind), name, inputs, shared.merge(options))

    def _resource_name(self, object_id: ObjectId) -> str:
        """No Kubernetes name has a slash, so two components' names cannot run together."""
        return f"{self._name}/{_provider_id(object_id)}"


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
