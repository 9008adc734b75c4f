"""The objects that Helm or Argo CD apply only at one moment. Deployed with the rest, one may undo the installation."""

from dataclasses import replace

from gangplan.findings import Finding, Severity
from gangplan.importer.notes import name_of, note
from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.rules.import_notes import HOOK_LEFT_OUT
from gangplan.schedulers.kai.names import KAI_SHARD
from gangplan.view.origins import hook_of


def hook_note(resource: Resource) -> Finding:
    """A chart often makes its queues in a hook, to wait for their CRD. Those are meant to last, and will be missed."""
    hook = hook_of(resource) or resource
    message = f"{name_of(resource)} is left out: it is a hook ({hook.path[-1]}: {hook.text})"
    if kinds.facts_of(resource.id.group_kind).in_spec or resource.id.group_kind == KAI_SHARD:
        fix = "for gangplan to own it, take it out of the chart, and import it without the annotation"
        return note(HOOK_LEFT_OUT, hook, message, fix)
    return replace(note(HOOK_LEFT_OUT, hook, message, "leave it to Helm or Argo CD"), severity=Severity.INFO)
