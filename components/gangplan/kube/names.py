"""What Kubernetes allows in names and labels."""

import re
from functools import lru_cache

from gangplan.kube.field import Field

_DNS_LABEL = r"[a-z0-9](?:[-a-z0-9]*[a-z0-9])?"
_SUBDOMAIN = re.compile(rf"{_DNS_LABEL}(?:\.{_DNS_LABEL})*")
_LABEL_VALUE = re.compile(r"[A-Za-z0-9](?:[-\w.]{0,61}[A-Za-z0-9])?", re.ASCII)


def is_subdomain(name: str) -> bool:
    return len(name) <= 253 and _SUBDOMAIN.fullmatch(name) is not None


def is_dns_label(name: str) -> bool:
    return len(name) <= 63 and "." not in name and is_subdomain(name)


def is_label_value(value: str) -> bool:
    return not value or _LABEL_VALUE.fullmatch(value) is not None


@lru_cache(maxsize=1 << 10)
def is_label_key(key: str) -> bool:
    prefix, slash, name = key.rpartition("/")
    return bool(name) and is_label_value(name) and (not slash or is_subdomain(prefix))


def to_dns_label(text: str) -> str:
    """The nearest valid label. Different texts can give the same one."""
    return re.sub(r"[^a-z0-9]+", "-", text.lower())[:63].strip("-")


def created_name(metadata: Field) -> str:
    """The name, or one as long as the API server makes from generateName."""
    prefix = metadata["generateName"].text
    return metadata["name"].text or (prefix and f"{prefix[:58]}xxxxx")
