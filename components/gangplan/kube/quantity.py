"""Kubernetes quantities as exact numbers."""

import re
from collections.abc import Iterable, Mapping
from decimal import ROUND_CEILING, Decimal
from functools import lru_cache

from gangplan.source.scalars import as_text

Resources = Mapping[str, Decimal]
"""Amounts by resource name, in base units: cores, bytes and devices."""

_BINARY = {f"{letter}i": Decimal(1024**power) for power, letter in enumerate("KMGTPE", start=1)}
_DECIMAL = {letter: Decimal(1000) ** power for power, letter in enumerate([*"num", "", *"kMGTPE"], start=-3)}
_QUANTITY = re.compile(r"([-+]?(?:\d{1,20}\.?\d{0,20}|\.\d{1,20}))(?:([KMGTPE]i|[numkMGTPE]?)|[eE][-+]?\d\d?)", re.A)
_IN_BYTES = ("memory", "ephemeral-storage", "hugepages-")
_LONGEST_AMOUNT = 7


@lru_cache(maxsize=1 << 12)
def parse_quantity(text: str) -> Decimal | None:
    if not (match := _QUANTITY.fullmatch(text)):
        return None
    number, suffix = match.groups()
    return Decimal(text) if suffix is None else Decimal(number) * (_BINARY.get(suffix) or _DECIMAL[suffix])


def quantity_fix(text: str) -> str:
    """What to write instead of something that is not a quantity."""
    if match := re.fullmatch(r"([\d.]+) *([KMGTPE])i?B?", text, re.IGNORECASE):
        number, letter = match[1], match[2].upper()
        return f"write {number}{letter}i (powers of 1024) or {number}{letter.replace('K', 'k')} (powers of 1000)"
    return "write a number with an optional suffix, such as 8, 500m or 512Gi"


def format_quantity(resource: str, amount: Decimal) -> str:
    """The amount as a person would write it: `80Gi`, `3500m`, `16`."""
    if amount and resource.startswith(_IN_BYTES):
        units = sorted((_BINARY | _DECIMAL).items(), key=lambda unit: unit[1], reverse=True)
        for suffix, size in units:
            if size > 1 and amount / size == int(amount / size):
                return f"{int(amount / size)}{suffix}"
    if amount == int(amount):
        return str(int(amount))
    return f"{int((amount * 1000).to_integral_value(ROUND_CEILING))}m"


def short_quantity(quantity: str) -> str:
    """Exact where that is short, else rounded: nodes report their memory to the kibibyte."""
    number = parse_quantity(quantity)
    if number is None or len(quantity) <= _LONGEST_AMOUNT or number < 2**20:
        return f"{number.normalize():f}" if number and number > 1 and quantity.endswith("m") else quantity
    power = min((int(number).bit_length() - 1) // 10, 6)
    return f"~{number / Decimal(1024**power):.1f}{'KMGTPE'[power - 1]}i"


def format_resources(resources: Resources) -> dict[str, str]:
    return {name: format_quantity(name, resources[name]) for name in sorted(resources)}


def parse_resources(raw: object) -> dict[str, Decimal]:
    """The entries of a resource map that are quantities."""
    if not isinstance(raw, dict):
        return {}
    return {name: amount for name, text in raw.items() if (amount := parse_quantity(as_text(text))) is not None}


def total(parts: Iterable[Resources]) -> dict[str, Decimal]:
    amounts: dict[str, Decimal] = {}
    for part in parts:
        for name, amount in part.items():
            amounts[name] = amounts.get(name, 0) + amount
    return amounts


def times(resources: Resources, count: int) -> dict[str, Decimal]:
    return {name: amount * count for name, amount in resources.items()}
