"""docs/reference/plugins.md"""

from collections.abc import Iterator, Mapping

from gangplan.catalogue import Action, Argument, Flag, Plugin, Product, product
from gangplan.reference.markdown import code, page, table
from gangplan.schedulers.volcano.reference.phrases import kind_of, purpose_of, versions_of


def plugins_page() -> str:
    volcano = product("volcano")
    return page(
        [
            "# Plugin reference",
            f"What Volcano's scheduler reads, from {volcano.releases[0].line} to {volcano.releases[-1].line}. An entry "
            "with no versions is in all of them. A `*` stands for any text, such as the name of a resource.",
            "## Actions",
            "List them in `policies.<name>.actions`, and set their arguments under `configurations.<action>`.",
            *_entries(volcano.actions),
            "## Plugins",
            "List them in `policies.<name>.tiers`, and set their arguments and switches under `plugins.<plugin>`.",
            *_entries(volcano.plugins),
            "## Switches",
            "They stand beside a plugin's `arguments`, and are spelt exactly so.",
            _switch_table(volcano),
            "## Metrics",
            "The keys of `policies.<name>.metrics`.",
            _argument_table(volcano.metrics),
            "## Flags",
            "The keys of `volcano.scheduler.flags`. With `managedBy: chart`, only those with a chart value can be set.",
            _flag_table(volcano.flags),
        ]
    )


def _entries(entries: Mapping[str, Action | Plugin]) -> Iterator[str]:
    for name, entry in sorted(entries.items()):
        yield f"### {name}"
        yield entry.about + (f" Volcano {versions}." if (versions := versions_of(entry)) else "")
        yield _argument_table(entry.arguments)


def _argument_table(arguments: Mapping[str, Argument]) -> str:
    rows = (
        (code(key), kind_of(each), code(each.default), versions_of(each), code(each.needs), each.about)
        for key, each in _with_fields(arguments)
    )
    return table(("Argument", "Takes", "Default", "Versions", "Needs", "Meaning"), rows)


def _with_fields(arguments: Mapping[str, Argument], prefix: str = "") -> Iterator[tuple[str, Argument]]:
    """A dot can be part of a key, so nesting is shown as YAML writes it."""
    for key, argument in arguments.items():
        yield prefix + key, argument
        yield from _with_fields(argument.fields, f"{prefix}{key}: {'- ' if argument.type == 'list' else ''}")


def _switch_table(volcano: Product) -> str:
    rows = (
        (code(name), code(each.default), versions_of(each), purpose_of(each)) for name, each in volcano.switches.items()
    )
    return table(("Switch", "Default", "Versions", "Meaning"), rows)


def _flag_table(flags: Mapping[str, Flag]) -> str:
    rows = (
        (code(name), kind_of(flag), code(flag.default), versions_of(flag), _chart_value(flag), flag.about)
        for name, flag in sorted(flags.items())
    )
    return table(("Flag", "Takes", "Default", "Versions", "Chart value", "Meaning"), rows)


def _chart_value(flag: Flag) -> str:
    return ", ".join(filter(None, (code(flag.chart.key), versions_of(flag.chart)))) if flag.chart else ""
