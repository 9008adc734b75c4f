"""The schedulers' Deployments, and the account and Service of the base one."""

import hashlib
from dataclasses import dataclass
from typing import Any

from gangplan.compiler.compilation import Compilation, ignore_annotations
from gangplan.compiler.manifest import Manifest, Owner
from gangplan.kube.objects import without_nulls
from gangplan.kube.text_fields import part_schema, typed
from gangplan.schedulers.volcano.compiler.resolved_policy import ResolvedPolicy
from gangplan.schedulers.volcano.compiler.scheduler_flags import SAMPLING, chosen_flags, command_line, standard_flags
from gangplan.schedulers.volcano.names import BASE_POLICY, CONFIG_HASH, SCHEDULER_CONF, scheduler_name
from gangplan.source.tree import KeyPath
from gangplan.spec import Scheduler, Volcano
from gangplan.spec.rules import CONFLICTING_SETTINGS, UNSUPPORTED_KEY

IMAGE = "volcanosh/vc-scheduler"
SETTINGS_AT = ("volcano", "scheduler")
_BASE_APP = "volcano-scheduler"  # the chart's selector, which no update can change
_METRICS_PORT = 8080
_NOT_IN_CHART_VALUES = ("env", "imagePullPolicy", "podAnnotations", "podLabels", "securityContext")


def hand_over_annotation(compilation: Compilation) -> dict[str, str]:
    """Helm deletes what a release stops rendering, which would leave a gap when its scheduler is turned off."""
    return {"helm.sh/resource-policy": "keep"} if compilation.spec.adopt else {}


def pod_settings(scheduler: Scheduler) -> dict[str, Any]:
    return _as_on_a_pod(
        {
            "nodeSelector": scheduler.node_selector,
            "tolerations": scheduler.tolerations,
            "affinity": scheduler.affinity,
            "resources": scheduler.resources,
        }
    )


def _as_on_a_pod(settings: dict[str, Any]) -> dict[str, Any]:
    return dict(without_nulls(typed(settings, part_schema("pod-and-container"))))


@dataclass(eq=False)
class SchedulerDeployments:
    compilation: Compilation
    volcano: Volcano
    settings: Scheduler

    @property
    def account(self) -> str:
        """Names are those of Volcano's chart, so that a clash with it is an error and never a second scheduler."""
        return f"{self.volcano.release}-scheduler"

    def compile_base(self, policy: ResolvedPolicy, config_map: Manifest) -> None:
        hand_over = hand_over_annotation(self.compilation)
        if config_map.owner is Owner.GANGPLAN:
            self._emit_access(hand_over)
        else:
            self._refuse_what_values_lack()
        self._emit_deployment(BASE_POLICY, self.account, _BASE_APP, policy, config_map, hand_over)
        if config_map.owner is Owner.GANGPLAN:
            self._emit_service(hand_over)

    def compile_further(self, name: str, policy: ResolvedPolicy, config_map: Manifest) -> None:
        self._emit_deployment(name, scheduler_name(name), scheduler_name(name), policy, config_map, {})

    def _refuse_what_values_lack(self) -> None:
        for key in sorted(self.settings.given().intersection(_NOT_IN_CHART_VALUES)):
            message = f"gangplan does not pass {key} to Volcano's chart"
            fix = "set it in your own values for the chart, or use managedBy: gangplan"
            self.compilation.report.note(UNSUPPORTED_KEY, (*SETTINGS_AT, key), message, fix)

    def _pod_extras(self) -> dict[str, Any]:
        compilation, settings = self.compilation, self.settings
        if "app" in settings.pod_labels:
            message = "the label app selects each scheduler's pods, so gangplan sets it itself"
            compilation.report.add(CONFLICTING_SETTINGS, (*SETTINGS_AT, "podLabels", "app"), message, "remove it")
        env = compilation.secrets.resolve(settings.env, (*SETTINGS_AT, "env"))
        return _as_on_a_pod({"env": env, "securityContext": settings.security_context})

    def _emit_access(self, annotations: dict[str, str]) -> None:
        emit, release, namespace = self.compilation.emit, self.volcano.upstream, self.volcano.namespace
        grants = [grant for grant in release.product.grants if release.version in grant.versions]
        account = emit("service-account", SETTINGS_AT, name=self.account, namespace=namespace, annotations=annotations)
        role = emit("cluster-role", SETTINGS_AT, name=self.account, annotations=annotations, grants=grants)
        emit(
            "cluster-role-binding",
            SETTINGS_AT,
            after=[account.id, role.id],
            name=f"{self.account}-role",
            annotations=annotations,
            account=self.account,
            account_namespace=namespace,
        )

    def _emit_service(self, annotations: dict[str, str]) -> None:
        port = self._metrics_port()
        scrape = {"prometheus.io/path": "/metrics", "prometheus.io/port": str(port), "prometheus.io/scrape": "true"}
        self.compilation.emit(
            "scheduler-service",
            ("policies", BASE_POLICY),
            origins={(): SETTINGS_AT},
            after=self.compilation.objects_of("policies", BASE_POLICY),
            name=f"{self.account}-service",
            namespace=self.volcano.namespace,
            labels={"app": _BASE_APP},
            annotations=scrape | annotations,
            app=_BASE_APP,
            metrics_port=port,
        )

    def _metrics_port(self) -> int:
        addresses = chosen_flags(self.settings, full_sampling=False).get("listen-address") or [""]
        port = addresses[-1].rpartition(":")[2]
        return int(port) if port.isdecimal() else _METRICS_PORT

    def _emit_deployment(
        self,
        policy: str,
        name: str,
        app: str,
        resolved: ResolvedPolicy,
        config_map: Manifest,
        annotations: dict[str, str],
    ) -> None:
        compilation, volcano, settings = self.compilation, self.volcano, self.settings
        by_chart = config_map.owner is Owner.CHART
        can_sample = not by_chart or volcano.upstream.chart_key(SAMPLING) is not None
        flags = standard_flags(volcano, policy, by_chart=by_chart, replicas=settings.replicas)
        flags |= chosen_flags(settings, full_sampling=can_sample and "network-topology-aware" in resolved.plugins)
        if by_chart and flags["leader-elect"] == ["false"]:  # the chart names the lease's namespace only with a lease
            del flags["leader-elect-resource-namespace"]
        arguments = command_line(flags, settings)
        args_at = ("spec", "template", "spec", "containers", 0, "args")
        origins: dict[KeyPath, KeyPath] = {(*args_at, index): origin for index, (_, origin) in enumerate(arguments)}
        written = compilation.spec.policies.get(policy)
        # Some settings are read only at start, so a new configuration must mean new pods.
        conf_hash = hashlib.sha256(config_map.body["data"][SCHEDULER_CONF].encode()).hexdigest()[:16]
        compilation.emit(
            "scheduler-deployment",
            ("policies", policy),
            origins={(): SETTINGS_AT, ("spec",): SETTINGS_AT, **origins},
            after=[config_map.id, *compilation.objects_of(*SETTINGS_AT)],
            owner=config_map.owner,
            name=name,
            namespace=volcano.namespace,
            labels={"app": app},
            annotations=annotations | ignore_annotations(volcano.ignore, written.ignore if written else {}),
            app=app,
            account=self.account,
            scheduler=settings,
            placement=pod_settings(settings),
            extras=self._pod_extras(),
            image=settings.image or f"docker.io/{IMAGE}:{volcano.version}",
            arguments=[argument for argument, _ in arguments],
            pod_labels=settings.pod_labels | {"app": app},
            pod_annotations=settings.pod_annotations | {CONFIG_HASH: conf_hash},
            config_map=config_map.id.name,
        )
