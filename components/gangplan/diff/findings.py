"""The findings that only one side has."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gangplan.diff.edits import only_in
from gangplan.diff.sides import Side
from gangplan.findings import Finding
from gangplan.source.passwords import without_url_passwords

_PLACE_OR_AMOUNT = re.compile(r"\S+:\d+\b|(?<![\w./-])\d[\d.,]*[A-Za-z]{0,2}\b")


def findings_only_in(side: Side, other: Side) -> Sequence[Finding]:
    """A finding that has moved to another line, or whose numbers have changed, is still the same."""
    by_message = bool(side.plan) == bool(other.plan)  # a spec and a manifest have different words for one finding

    def identity(finding: Finding) -> tuple[str, ...]:
        message = _PLACE_OR_AMOUNT.sub("", finding.message) if by_message else ""
        return finding.rule, finding.severity, finding.object.replace("/default/", "/"), message

    return [
        replace(each, message=without_url_passwords(each.message), fix=without_url_passwords(each.fix))
        for each in only_in(side.input.findings, other.input.findings, identity)
    ]
