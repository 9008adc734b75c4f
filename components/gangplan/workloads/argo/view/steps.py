"""The templates that a Workflow runs, and the pods that Argo makes of them."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

from gangplan.kube.field import Field, Resource
from gangplan.kube.go_values import parse_integer
from gangplan.view.assembled import Assembled, merged_metadata
from gangplan.view.workload import Role, first_set

_POD_KEYS = ("container", "script", "containerSet", "resource", "data")


def step_roles(workflow: Resource) -> tuple[Role, ...]:
    """One for each template that makes a pod, with as many pods as the Workflow shows that it runs."""
    return tuple(
        Role(template["name"].text, _pod(workflow["spec"], template, caller), runs)
        for template, caller, runs in _reached(workflow["spec"])
        if template.has_any(*_POD_KEYS)
    )


def unread_parts(workflow: Resource) -> Iterator[str]:
    """What decides about its pods, and is not read."""
    spec = workflow["spec"]
    templates = [template for template, _, _ in _reached(spec)]
    calls = (call for template in templates for call in _calls(template))
    references = [spec["workflowTemplateRef"], *(call["templateRef"] for call in calls)]
    yield from dict.fromkeys(f"the WorkflowTemplate {each['name'].text}" for each in references if each)
    if any(each["podSpecPatch"] for each in (spec, spec["templateDefaults"], *templates)):
        yield "a podSpecPatch"
    if any(call["inline"] for template in templates for call in _calls(template)):
        yield "an inline template"
    yield from (f"the manifest that {each['name'].text} creates" for each in templates if each["resource"])


def _reached(spec: Field) -> list[tuple[Field, Field, int]]:
    """From the entrypoint on, each template with the first one that calls it, and how often it runs."""
    templates = {each["name"].text: each for each in spec["templates"]}
    starts = [name for name in (spec["entrypoint"].text, spec["onExit"].text) if name in templates] or list(templates)
    callers, called_by = dict.fromkeys(starts, spec["templateDefaults"]), {name: Counter[str]() for name in starts}
    for name in (found := list(starts)):
        for call in _calls(templates[name]):
            if (called := call["template"].text) in templates:
                if called not in callers:
                    found.append(called)
                    callers[called], called_by[called] = templates[name], Counter()
                called_by[called][name] += _repeats(call)
    runs = dict.fromkeys(found, 1)
    with suppress(CycleError):  # how often a recursion runs is not written anywhere
        for name in TopologicalSorter(called_by).static_order():
            runs[name] = (name in starts) + sum(runs[caller] * count for caller, count in called_by[name].items())
    return [(templates[name], callers[name], runs[name]) for name in found]


def _calls(template: Field) -> list[Field]:
    return [*(step for group in template["steps"] for step in group), *template["dag"]["tasks"]]


def _repeats(call: Field) -> int:
    """A loop over a parameter counts once."""
    return max(len(call["withItems"].texts), parse_integer(call["withSequence"]["count"].text) or 0, 1)


def _pod(spec: Field, template: Field, caller: Field) -> Field:
    defaults = spec["templateDefaults"]

    def chosen(key: str, on_workflow: str) -> Field:
        return first_set([template[key], defaults[key]], spec[on_workflow])

    def inherited(key: str) -> Field:
        return next((each[key] for each in (template, defaults, caller) if each[key].raw), spec[key])

    kind = "script" if template["script"] else "container"
    main = template[kind] if template[kind]["resources"] or not defaults[kind] else defaults[kind]
    containers = [*filter(None, [main]), *template["containerSet"]["containers"], *template["sidecars"]]
    volumes = [*spec["volumes"], *template["volumes"]]
    volumes += (Assembled(claim, {"ephemeral": claim}) for claim in spec["volumeClaimTemplates"])
    pod = {
        "schedulerName": chosen("schedulerName", "schedulerName"),
        "priorityClassName": chosen("priorityClassName", "podPriorityClassName"),
        **{key: inherited(key) for key in ("nodeSelector", "affinity", "tolerations")},
        "hostNetwork": spec["hostNetwork"],
        "containers": Assembled(template, containers),
        "initContainers": template["initContainers"],
        "volumes": Assembled(spec["volumes"], volumes),
    }
    metadata = merged_metadata(spec["podMetadata"], defaults["metadata"], template["metadata"])
    return Assembled(template, {"metadata": metadata, "spec": Assembled(template, pod)})
