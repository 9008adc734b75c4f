"""The labels and annotations by which tools keep track of an object. They mean nothing to a scheduler."""

from typing import Any

_PREFIXES = (
    "app.kubernetes.io/instance",
    "app.kubernetes.io/managed-by",
    "applyset.kubernetes.io/",
    "argocd.argoproj.io/",
    "config.kubernetes.io/",
    "deployment.kubernetes.io/",
    "fluxcd.io/",
    "gangplan/",
    "helm.sh/",
    "helm.toolkit.fluxcd.io/",
    "ignore.gangplan/",
    "kubectl.kubernetes.io/last-applied-configuration",
    "kubectl.kubernetes.io/restartedAt",
    "kubernetes.io/change-cause",
    "kubernetes.io/metadata.name",
    "kustomize.toolkit.fluxcd.io/",
    "meta.helm.sh/",
    "pulumi.com/",
)


def without_bookkeeping(entries: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in entries.items() if not key.startswith(_PREFIXES)}
