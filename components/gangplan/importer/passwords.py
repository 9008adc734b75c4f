"""Passwords in the input become `{fromEnv: NAME}`, so that the spec can be committed."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from gangplan.findings import Finding, listing
from gangplan.importer.scheduler import SchedulerImporter
from gangplan.registry import WORKLOAD_SECTIONS
from gangplan.rules.importing import SECRET_FROM_ENV, SECRET_IN_SPEC
from gangplan.source.passwords import secrets_in, without_secrets
from gangplan.source.scalars import as_text
from gangplan.source.tree import KeyPath, dotted, value_at


def take_out_passwords(spec: dict[str, Any], findings: Iterable[Finding]) -> list[Finding]:
    """Edits the spec. To the findings it adds which variables it now needs, and which secrets it still holds."""
    secrets, findings = list(secrets_in(spec)), list(findings)
    places: defaultdict[str, list[KeyPath]] = defaultdict(list)
    numbers: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for path, name in sorted({each.path: each.name for each in secrets}.items()):
        value = value_at(spec, path)
        if _reads_environment(path) and not isinstance(value, dict):
            variable = _variable(name, as_text(value), numbers)
            value_at(spec, path[:-1])[path[-1]] = {"fromEnv": variable}
            places[variable].append(path)
        else:
            message = f"{dotted(path)} seems to hold a secret, and cannot come from the environment"
            fix = "take it out of the spec before you commit it"
            findings.append(SECRET_IN_SPEC.finding(message, fix, None, dotted(path[:2])))
    findings = [
        replace(each, message=without_secrets(each.message, secrets), fix=without_secrets(each.fix, secrets))
        for each in findings
    ]
    for variable, paths in places.items():
        message = f"the secret in {listing(map(dotted, paths), most=3)} is replaced by {{fromEnv: {variable}}}"
        fix = f"export {variable} with the whole of that value before gangplan render or pulumi up"
        findings.append(SECRET_FROM_ENV.finding(message, fix, None, dotted(paths[0][:2])))
    return findings


def _variable(name: str, value: str, numbers: defaultdict[str, dict[str, int]]) -> str:
    """One variable stands for one value."""
    words = re.findall("[A-Z][A-Z0-9]*", re.sub("(?<=[a-z])(?=[A-Z])", "_", name).upper())
    stem = "_".join(words) or "SECRET"  # no word starts with a digit, so a numbered name is never another's stem
    number = numbers[stem].setdefault(value, len(numbers[stem]) + 1)
    return stem if number == 1 else f"{stem}_{number}"


def _reads_environment(path: KeyPath) -> bool:
    is_in_manifest = path[0] == "extraObjects" or (path[0] in WORKLOAD_SECTIONS and path[2:3] == ("manifest",))
    return is_in_manifest or any(each.reads_environment(path) for each in SchedulerImporter.registered().values())
