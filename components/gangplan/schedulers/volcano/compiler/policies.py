"""Policies. Stock Volcano reads one configuration, so each policy in use gets a scheduler of its own."""

import json

from gangplan.compiler.compilation import Compilation, ignore_annotations
from gangplan.compiler.manifest import Manifest, Owner
from gangplan.findings import listing
from gangplan.schedulers.volcano.compiler.derived_policy import PLAIN_ACTIONS, derive_policy
from gangplan.schedulers.volcano.compiler.needs import Needs
from gangplan.schedulers.volcano.compiler.queues import policy_of
from gangplan.schedulers.volcano.compiler.resolved_policy import ResolvedPolicy
from gangplan.schedulers.volcano.compiler.routing import compile_routing, require_controller_names
from gangplan.schedulers.volcano.compiler.scheduler import SETTINGS_AT, SchedulerDeployments, hand_over_annotation
from gangplan.schedulers.volcano.compiler.scheduler_flags import refuse_reserved_flags
from gangplan.schedulers.volcano.names import (
    BASE_POLICY,
    EXTENSIONS,
    POLICY_CONFIG_MAP_PREFIX,
    SCHEDULER_CONF,
    SHARES_NODES,
    scheduler_name,
)
from gangplan.schedulers.volcano.rules.specs import UNUSED_POLICY
from gangplan.spec import Policy, Scheduler, Volcano
from gangplan.spec.rules import INVALID_VALUE, MANUAL_STEP, MISSING_KEY

_NAMES_OF_THE_CHART = ("admission", "agent-scheduler", "controllers", "scheduler")


def compile_policies(compilation: Compilation, volcano: Volcano) -> None:
    spec = compilation.spec
    own = {
        name: policy
        for name, policy in sorted(spec.policies.items())
        if not compilation.is_external(policy, ("policies", name))
    }
    if not own and not volcano.scheduler:
        _say_what_the_scheduler_needs(compilation)
        return

    scheduler = SchedulerDeployments(compilation, volcano, volcano.scheduler or Scheduler())
    refuse_reserved_flags(compilation, scheduler.settings)
    base = _compile_base(scheduler, spec.policies.get(BASE_POLICY, Policy()))
    further = {name: policy for name, policy in own.items() if name != BASE_POLICY}
    in_use = [name for name, policy in further.items() if _compile_further(scheduler, name, policy, base)]
    require_controller_names(compilation, volcano, in_use)


def _compile_base(scheduler: SchedulerDeployments, written: Policy) -> ResolvedPolicy:
    compilation, path = scheduler.compilation, ("policies", BASE_POLICY)
    base = ResolvedPolicy(actions=PLAIN_ACTIONS, actions_at=path)
    if written.external:
        return base
    if written.tiers is None:
        heirs = (each for name, each in compilation.spec.policies.items() if name != BASE_POLICY and each.actions)
        derived = derive_policy(Needs(compilation), scheduler.volcano.upstream, [written, *heirs])
        base = base.extended_by(compilation, derived, path if compilation.spec.policies else SETTINGS_AT)
    base = base.extended_by(compilation, written, path)
    owner = Owner.CHART if scheduler.settings.managed_by == "chart" else Owner.GANGPLAN
    scheduler.compile_base(base, _emit_config_map(compilation, scheduler.volcano, BASE_POLICY, written, base, owner))
    return base


def _compile_further(scheduler: SchedulerDeployments, name: str, written: Policy, base: ResolvedPolicy) -> bool:
    """Returns whether the policy is deployed."""
    compilation, volcano, path = scheduler.compilation, scheduler.volcano, ("policies", name)
    if name in _NAMES_OF_THE_CHART:
        message = f"policy {name} would run as volcano-{name}, a name that Volcano's chart uses"
        compilation.report.add(INVALID_VALUE, path, message, "rename the policy")
        return False
    if written.tiers is None and not base.tiers:
        message = f"policy {name} has no tiers, and none to inherit"
        compilation.report.add(MISSING_KEY, (*path, "tiers"), message, "add tiers")
        return False
    policy = base.extended_by(compilation, written, path)
    queues = sorted(queue for queue in compilation.queues_on("volcano") if policy_of(compilation.spec, queue) == name)
    config_map = _emit_config_map(
        compilation, volcano, name, written, policy, Owner.GANGPLAN if queues else Owner.NOBODY
    )
    if not queues:
        _report_unused(compilation, name)
        return False
    scheduler.compile_further(name, policy, config_map)
    compile_routing(compilation, volcano, name, queues)
    return True


def _emit_config_map(
    compilation: Compilation, volcano: Volcano, name: str, written: Policy, resolved: ResolvedPolicy, owner: Owner
) -> Manifest:
    conf, origins = resolved.conf()
    annotations = ignore_annotations(volcano.ignore, written.ignore)
    if extensions := volcano.extensions.model_dump(exclude_defaults=True):
        annotations[EXTENSIONS] = json.dumps(extensions, sort_keys=True)
    if written.shares_nodes:
        annotations[SHARES_NODES] = "true"
    is_base = name == BASE_POLICY
    whole = SETTINGS_AT if is_base and not compilation.spec.policies else ("policies", name)
    return compilation.emit(
        "config-map",
        ("policies", name),
        origins={(): whole} | {("data", SCHEDULER_CONF, *path): origin for path, origin in origins.items()},
        owner=owner,
        name=f"{volcano.release}-scheduler-configmap" if is_base else POLICY_CONFIG_MAP_PREFIX + name,
        namespace=volcano.namespace,
        annotations=annotations | (hand_over_annotation(compilation) if is_base else {}),
        data={SCHEDULER_CONF: conf},
    )


def _report_unused(compilation: Compilation, name: str) -> None:
    queues = compilation.spec.queues.values()
    a_queue_may_mean_it = any(queue.policy not in (None, BASE_POLICY, *compilation.spec.policies) for queue in queues)
    if compilation.report.is_sound(("queues",)) and not a_queue_may_mean_it:
        message = f"no queue uses policy {name}, so {scheduler_name(name)} is not deployed"
        compilation.report.note(UNUSED_POLICY, ("policies", name), message, f"set policy: {name} on a queue")


def _say_what_the_scheduler_needs(compilation: Compilation) -> None:
    if needs := Needs(compilation).in_words():
        message = f"the running scheduler is left alone; its configuration must have {listing(needs, most=len(needs))}"
        fix = "check its ConfigMap, or add volcano.scheduler: {} to have gangplan configure and deploy the scheduler"
        compilation.report.note(MANUAL_STEP, ("volcano",), message, fix)
