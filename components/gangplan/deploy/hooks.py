"""While Pulumi works: wait out a webhook's passing refusals, and stop edits that would be ignored."""

import asyncio
from functools import cached_property
from typing import Any

import pulumi
from pulumi.runtime.proto import resource_pb2
from pulumi.runtime.rpc import unwrap_rpc_secret
from pulumi.runtime.settings import monitor_supports_feature

from gangplan.deploy.treatment import FINGERPRINT, Deployer
from gangplan.findings import listing
from gangplan.kube.objects import ObjectId
from gangplan.source.tree import value_at
from gangplan.view.workload_kind import workload_kinds

RETRY_WAITS = (1, 1, 2, 2, 4, 4, 8, 8)
"""In seconds. A level of the tree settles within a round or two, and Volcano allows five."""


def passing_refusal_by(error: str) -> Deployer | None:
    """Whose webhook it comes from, if it may pass."""
    deployers = Deployer.registered().values()
    return next((each for each in deployers if each.passing_refusal and each.passing_refusal.search(error)), None)


class Hooks:
    """The hooks of one component. Each is registered when it is first needed."""

    def __init__(self, component: pulumi.ComponentResource, prefix: str) -> None:
        self._component, self._prefix = component, prefix
        self.updating: set[str] = set()
        """The names of the resources with `note_update` that this preview would update."""

    @cached_property
    def retry(self) -> list[pulumi.ErrorHook]:
        return [pulumi.ErrorHook(f"{self._prefix}:retry", self._retry)] if self._supported else []

    @cached_property
    def note_update(self) -> list[Any]:
        return self._in_previews_too("note-update", lambda args: self.updating.add(args.name))

    @cached_property
    def refuse_ignored_edits(self) -> list[Any]:
        return self._in_previews_too("refuse-ignored-edits", _refuse_ignored_edits)

    @cached_property
    def refuse_hidden_edits(self) -> list[Any]:
        """For an object whose inputs do not show every edit, so that only its fingerprint does."""
        return self._in_previews_too("refuse-hidden-edits", lambda args: _refuse_ignored_edits(args, are_hidden=True))

    def _in_previews_too(self, name: str, function: pulumi.ResourceHookFunction) -> list[Any]:
        options = pulumi.ResourceHookOptions(on_dry_run=True)
        return [pulumi.ResourceHook(f"{self._prefix}:{name}", function, options)] if self._supported else []

    @cached_property
    def _supported(self) -> bool:
        if supported := monitor_supports_feature(resource_pb2.RESOURCE_MONITOR_FEATURE_ERROR_HOOKS):
            return supported
        instead = ", and ".join(filter(None, (each.without_hooks for each in Deployer.registered().values())))
        pulumi.log.warn(f"Pulumi before 3.219 cannot retry a refusal or stop an edit. {instead}.", self._component)
        return False

    async def _retry(self, args: pulumi.ErrorHookArgs) -> bool:
        if args.failed_operation == "delete" or not (deployer := passing_refusal_by(args.errors[0])):
            return False
        if len(args.errors) > len(RETRY_WAITS):
            name = value_at(args.new_inputs, ("metadata", "name"))
            pulumi.log.warn(deployer.if_still_refused.format(name=name), self._component)
            return False
        await asyncio.sleep(RETRY_WAITS[len(args.errors) - 1])
        return True


def _refuse_ignored_edits(args: pulumi.ResourceHookArgs, *, are_hidden: bool = False) -> None:
    old, new = _revealed(args.old_inputs), _revealed(args.new_inputs)
    before, after = (value_at(each, ("metadata", "annotations", FINGERPRINT)) for each in (old, new))
    if not before:  # it was just adopted, and is full of the server's defaults
        return
    kind = workload_kinds()[ObjectId.of(new).group_kind]
    if edits := kind.ignored_edits(old, new) or (["its spec"] if are_hidden and before != after else []):
        raise pulumi.RunError(
            f"{ObjectId.of(new)} is running, and would {kind.fate_of_edits} the change to {listing(edits)}. "
            "Set onImmutableChange: replace to delete it and create it anew, or undo the change."
        )


def _revealed(value: Any) -> Any:
    value = unwrap_rpc_secret(value)
    if isinstance(value, dict):
        return {key: _revealed(item) for key, item in value.items()}
    return [_revealed(item) for item in value] if isinstance(value, list) else value
