"""Amounts and settings, as the sections show them."""

import json
from collections.abc import Mapping
from typing import Any

from rich.text import Text

from gangplan.kube.quantity import short_quantity
from gangplan.reporting.layout import line


def amounts(resources: Mapping[str, str]) -> str:
    return ", ".join(f"{short_quantity(quantity)} {name}" for name, quantity in resources.items())


def settings(values: Mapping[str, Any], changed: Mapping[str, Any]) -> Text:
    """`key=value` pairs. Those that are not the default come first, with a star."""
    ordered = sorted(values, key=lambda key: key not in changed)
    pairs = ((key in changed, f"{key}={_written(values[key])}") for key in ordered)
    return Text("  ").join(line(f"*{pair}", "bold") if is_changed else line(pair) for is_changed, pair in pairs)


def _written(value: Any) -> str:
    return value if value and isinstance(value, str) else json.dumps(value, separators=(",", ":"), ensure_ascii=False)
