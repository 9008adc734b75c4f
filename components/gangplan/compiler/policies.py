"""Policies. Stock Volcano reads one configuration, so each policy in use gets a scheduler of its own."""

import json

from gangplan.compiler.compilation import BASE_POLICY, Compilation, ignore_annotations, scheduler_name
from gangplan.compiler.derived_policy import PLAIN_ACTIONS, derive_policy
from gangplan.compiler.manifest import Manifest, Owner
from gangplan.compiler.needs import Needs
from gangplan.compiler.resolved_policy import ResolvedPolicy
from gangplan.compiler.routing import compile_routing, require_controller_names
from gangplan.compiler.scheduler import SchedulerCompiler, hand_over_annotation
from gangplan.findings import listing
from gangplan.kube import keys
from gangplan.spec import Policy, Scheduler, Volcano
from gangplan.spec.problems import INVALID_VALUE, MANUAL_STEP, UNUSED_POLICY

_NAMES_OF_THE_CHART = ("admission", "agent-scheduler", "controllers", "scheduler")


def compile_policies(compilation: Compilation) -> None:
    spec, volcano = compilation.spec, compilation.spec.volcano
    if spec.policies:
        compilation.has_scheduler("volcano", ("policies",))
    if not volcano:
        return
    own = {
        name: policy
        for name, policy in sorted(spec.policies.items())
        if not compilation.is_external(policy, ("policies", name))
    }
    if not own and not volcano.scheduler:
        _say_what_the_scheduler_needs(compilation)
        return

    scheduler = SchedulerCompiler(compilation, volcano, volcano.scheduler or Scheduler())
    written_base = own.pop(BASE_POLICY, Policy())
    base = _resolve_base(compilation, volcano, written_base)
    owner = Owner.CHART if scheduler.settings.managed_by == "chart" else Owner.GANGPLAN
    if BASE_POLICY in spec.policies and spec.policies[BASE_POLICY].external:
        owner = Owner.NOBODY
    config_map = _emit_config_map(compilation, volcano, BASE_POLICY, written_base, base, owner)
    scheduler.compile_base(base, config_map)

    in_use = []
    for name, policy in own.items():
        resolved = base.extended_by(compilation, policy, ("policies", name))
        queues = sorted(queue for queue in compilation.queues_on("volcano") if compilation.policy_of(queue) == name)
        if name in _NAMES_OF_THE_CHART:
            message = f"policy {name} would run as volcano-{name}, a name that Volcano's chart uses"
            compilation.report.add(INVALID_VALUE, ("policies", name), message, "rename the policy")
        elif not queues:
            _emit_config_map(compilation, volcano, name, policy, resolved, Owner.NOBODY)
            _report_unused(compilation, name)
        else:
            config_map = _emit_config_map(compilation, volcano, name, policy, resolved, Owner.GANGPLAN)
            scheduler.compile_further(name, resolved, config_map)
            compile_routing(compilation, volcano, name, queues)
            in_use.append(name)
    require_controller_names(compilation, volcano, in_use)


def _resolve_base(compilation: Compilation, volcano: Volcano, written: Policy) -> ResolvedPolicy:
    path = ("policies", BASE_POLICY)
    if written.tiers is None:
        derived_at = ("policies", BASE_POLICY) if compilation.spec.policies else ("volcano", "scheduler")
        derived = derive_policy(Needs.of(compilation), volcano.upstream)
        start = ResolvedPolicy().extended_by(compilation, derived, derived_at)
    else:
        start = ResolvedPolicy(actions=PLAIN_ACTIONS, actions_at=path)
    return start.extended_by(compilation, written, path)


def _emit_config_map(
    compilation: Compilation, volcano: Volcano, name: str, written: Policy, resolved: ResolvedPolicy, owner: Owner
) -> Manifest:
    conf, origins = resolved.conf()
    annotations = ignore_annotations(volcano.ignore, written.ignore)
    if extensions := volcano.extensions.model_dump(exclude_defaults=True):
        annotations[keys.EXTENSIONS] = json.dumps(extensions, sort_keys=True)
    if written.shares_nodes:
        annotations[keys.SHARES_NODES] = "true"
    is_base = name == BASE_POLICY
    whole = ("volcano", "scheduler") if is_base and not compilation.spec.policies else ("policies", name)
    return compilation.emit(
        "config-map",
        ("policies", name),
        origins={(): whole} | {("data", keys.SCHEDULER_CONF, *path): origin for path, origin in origins.items()},
        owner=owner,
        name=f"{volcano.release}-scheduler-configmap" if is_base else f"volcano-policy-{name}",
        namespace=volcano.namespace,
        annotations=annotations | (hand_over_annotation(compilation) if is_base else {}),
        data={keys.SCHEDULER_CONF: conf},
    )


def _report_unused(compilation: Compilation, name: str) -> None:
    queues = compilation.spec.queues.values()
    a_queue_may_mean_it = any(queue.policy not in (None, BASE_POLICY, *compilation.spec.policies) for queue in queues)
    if compilation.report.is_sound(("queues",)) and not a_queue_may_mean_it:
        message = f"no queue uses policy {name}, so {scheduler_name(name)} is not deployed"
        compilation.report.note(UNUSED_POLICY, ("policies", name), message, f"set policy: {name} on a queue")


def _say_what_the_scheduler_needs(compilation: Compilation) -> None:
    if needs := Needs.of(compilation).in_words():
        message = f"the running scheduler is left alone; its configuration must have {listing(needs, most=len(needs))}"
        fix = "see that it does, or add volcano.scheduler: {} to have it derived and deployed"
        compilation.report.note(MANUAL_STEP, ("volcano",), message, fix)
