"""Small pieces of text that every printer needs."""

from decimal import Decimal

from gangplan.kube.quantity import parse_quantity

_LONGEST_AMOUNT = 7


def harmless(text: str) -> str:
    """With control characters spelt out, so that a name in the input cannot drive the terminal or forge a line."""
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else each.encode("unicode_escape").decode() for each in text)


def short_quantity(quantity: str) -> str:
    """Exact where that is short, else rounded: nodes report their memory to the kibibyte."""
    number = parse_quantity(quantity)
    if number is None or len(quantity) <= _LONGEST_AMOUNT or number < 2**20:
        return f"{number.normalize():f}" if number and number > 1 and quantity.endswith("m") else quantity
    power = min((int(number).bit_length() - 1) // 10, 6)
    return f"~{number / Decimal(1024**power):.1f}{'KMGTPE'[power - 1]}i"
