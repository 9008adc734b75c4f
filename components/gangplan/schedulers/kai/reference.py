"""KAI's part of the JSON Schema: the names that a pool can use. The rules tell the versions apart."""

from collections.abc import Mapping

from gangplan.catalogue import Argument, Span, product
from gangplan.catalogue.entries import Entry
from gangplan.reference.outline import Schema
from gangplan.reference.schema import SchedulerReference


class KaiReference(SchedulerReference):
    def describe(self, sections: Schema) -> Schema:
        kai, pool = product(self.name), sections[self.name]["properties"]["pools"]["additionalProperties"]["properties"]
        named: Mapping[str, Mapping[str, Entry]] = {
            "args": kai.flags,
            "actions": kai.actions,
            "queueDepthPerAction": kai.actions,
            "plugins": kai.plugins,
        }
        for key, entries in named.items():
            # An editor offers the names under `properties`, and the pattern gives each the one type.
            offered = {name: {"description": _hover_text(entry)} for name, entry in entries.items()}
            pool[key] |= {"properties": offered, "patternProperties": {"": pool[key].pop("additionalProperties")}}
        return {}


def _hover_text(entry: Entry) -> str:
    takes = f" Takes: {entry.type}." if isinstance(entry, Argument) else ""
    return f"In KAI {entry.versions}.{takes}" if entry.versions != Span() else f"In every supported KAI.{takes}"
