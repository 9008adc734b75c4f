"""The inputs of each object's resource: its body, with secrets marked and Outputs put back."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pulumi

from gangplan.compiler import Compiled, Manifest
from gangplan.deploy.late_values import STAND_IN, LateValues
from gangplan.deploy.treatment import FINGERPRINT, Deployer, digest, fixed_at_start, is_placed_workload
from gangplan.findings import InputError
from gangplan.kube.objects import ObjectId
from gangplan.plan import Plan
from gangplan.source.tree import KeyPath, plain, value_at

CHART_VALUES = "chart values"
Bodies = dict[ObjectId | str, Any]


class SpecError(InputError, pulumi.RunError):
    """Pulumi prints a RunError without a traceback."""


@dataclass(eq=False)
class Desired:
    plan: Plan
    released: Compiled
    late: pulumi.Output[Bodies] | None
    """The bodies as they are once the arguments' Outputs have values."""

    @classmethod
    def of(cls, arguments: Any, make_plan: Callable[[Any], Plan]) -> "Desired":
        """Raises SpecError, before any resource is registered, if the arguments have an error."""
        late_values = LateValues()
        early = late_values.set_aside(arguments)
        with _as_spec_error():
            plan = make_plan(early)
            released = plan.release(os.environ)
        if named_late := [manifest.id.kind for manifest in released.emitted if STAND_IN in str(manifest.id)]:
            raise pulumi.RunError(f"the name and namespace of a {named_late[0]} must be plain values, not Outputs")

        def compile_again(arguments: Any) -> Bodies:
            with _as_spec_error():
                return _bodies(make_plan(arguments).release(os.environ))

        return cls(plan, released, late_values.when_known(early, compile_again) if late_values.outputs else None)

    @cached_property
    def _real(self) -> Bodies:
        return _bodies(self.released)

    @cached_property
    def _masked(self) -> Bodies:
        return self._real if self.released is self.plan.compiled else _bodies(self.plan.compiled)

    def inputs(self, key: ObjectId | str) -> Any:
        """Those of an object, or the CHART_VALUES."""
        digests = {FINGERPRINT}.union(*(each.digests for each in Deployer.registered().values()))

        def walk(value: Any, path: KeyPath) -> Any:
            if isinstance(value, dict):
                return {name: walk(item, (*path, name)) for name, item in value.items()}
            if isinstance(value, list):
                return [walk(item, (*path, index)) for index, item in enumerate(value)]
            is_secret = self._masked is not self._real and value != value_at(self._masked[key], path)
            if self.late is not None and (STAND_IN in str(value) or path[-1] in digests):
                value = self.late.apply(lambda bodies: value_at(bodies[key], path))
            return pulumi.Output.secret(value) if is_secret else value

        return walk(self._real[key], ())


def _bodies(compiled: Compiled) -> Bodies:
    bodies: Bodies = {manifest.id: _body(manifest) for manifest in compiled.emitted}
    return bodies | {CHART_VALUES: plain(compiled.values_by_scheduler)}


def _body(manifest: Manifest) -> Any:
    body: dict[str, Any] = plain(manifest.body)
    if is_placed_workload(manifest) and (fixed := fixed_at_start(body)):
        fingerprint = {FINGERPRINT: digest(fixed)}
        body["metadata"]["annotations"] = (body["metadata"].get("annotations") or {}) | fingerprint
    elif manifest.id.kind == "PriorityClass":
        # The field is immutable, so the server's default against our silence would read as a reason to replace.
        body.setdefault("preemptionPolicy", "PreemptLowerPriority")
    return _without_nulls(body)


def _without_nulls(value: Any) -> Any:
    """The API server reads a null field as an absent one, and the provider takes it for a change in every preview."""
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return list(map(_without_nulls, value)) if isinstance(value, list) else value


@contextmanager
def _as_spec_error() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        plain_needed = "pass a plain value here: an Output cannot be checked at preview"
        findings = (replace(each, fix=plain_needed) if STAND_IN in each.message else each for each in error.findings)
        raise SpecError(findings) from None
    except OSError as error:
        raise pulumi.RunError(f"cannot read {error.filename}: {error.strerror} (in {Path.cwd()})") from None
