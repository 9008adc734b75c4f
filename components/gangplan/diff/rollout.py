"""What stands between a change and one plain `pulumi up`, and the spec's settings that decide it."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from gangplan.catalogue import product
from gangplan.catalogue.loading import OPERATORS
from gangplan.diff.edits import edits_between
from gangplan.diff.model import Action, Change, Changes, topic
from gangplan.diff.objects import ignored_text_edits
from gangplan.diff.pairs import Pair
from gangplan.diff.scheduler import SchedulerDiff
from gangplan.diff.sides import Side
from gangplan.diff.wording import in_words
from gangplan.findings import listing
from gangplan.registry import WORKLOAD_SECTIONS

if TYPE_CHECKING:
    from gangplan.spec import Spec


def add_settings(changes: Changes, old: Side, new: Side) -> None:
    """The edits to a spec's own settings, which leave no trace in any object."""
    spec = topic("Spec")
    if not (old.plan and new.plan):
        return
    before, after = old.plan.spec, new.plan.spec
    edits = edits_between(_settings(before, old, after), _settings(after, new, before))
    if words := [in_words(spec, edit) for edit in edits]:
        changes[spec] = Change(spec, Action.CHANGED, words)


def add_protection(changes: Changes, pairs: Sequence[Pair], old: Side) -> None:
    """Pulumi goes by its state, so it is the old side's `protect` that counts."""
    for pair in pairs:
        item = pair.old if old.plan else pair.new
        if not (item and item.manifest and item.side.plan and item.side.plan.spec.protect) or item.is_by_chart:
            continue
        change = changes.get(pair.id)
        if change and change.action in (Action.REMOVED, Action.REPLACED) and item.manifest.is_protectable:
            change.say("protect will refuse this")
            change.steps.append("run pulumi up with only protect: false changed, and then make this change")


def rewordings(changes: Changes, pairs: Sequence[Pair]) -> Iterator[str]:
    """Deploying may go by the text, and then even an equal meaning has an effect."""
    unchanged = {key: (old, new) for key, old, new, _ in pairs if old and new and key not in changes}
    for scheduler in SchedulerDiff.registered().values():
        yield from scheduler.rewordings(unchanged)
    ignored = ((key, new) for key, (old, new) in unchanged.items() if ignored_text_edits(old, new))
    if edited := [str(key) for key, new in ignored if new.entry[0] in WORKLOAD_SECTIONS]:
        yield f"Only reworded, but onImmutableChange still applies to a new text: {listing(edited)}."


def _settings(spec: "Spec", side: Side, other: "Spec") -> dict[str, Any]:
    settings: dict[str, Any] = {
        "protect": spec.protect,
        "adopt": spec.adopt,
        "external": sorted(f"{kind} {name}" for kind, name in side.cluster.external) or None,
        "kinds": {name: kind.model_dump(by_alias=True) for name, kind in spec.kinds.items()},
    }
    for name, section in spec.products.items():
        version, setting = str(section.upstream.version), product(name).gang_scheduler
        chosen = {setting.key: section.chosen_scheduler} if setting else {}
        if name in OPERATORS:
            settings.setdefault("operators", {})[OPERATORS[name]] = {"version": version, **chosen}
        else:
            settings |= {name: version, **chosen, **section.unrendered}
    # By name alone, since an entry may move from one section to another.
    in_other = {path[1] for path in other.placed_workloads}
    placed = ((path[1], workload) for path, workload in spec.placed_workloads.items() if path[1] in in_other)
    settings["workloads"] = {key: {"onImmutableChange": workload.on_immutable_change} for key, workload in placed}
    return settings
