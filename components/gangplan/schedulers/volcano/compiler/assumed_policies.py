"""The policies to reckon with where the spec's own do not say which nodes a queue may use."""

from gangplan.catalogue.loading import PRODUCTS
from gangplan.compiler.compilation import Compilation
from gangplan.compiler.secrets import Secrets
from gangplan.kube.field import Resource
from gangplan.schedulers.volcano.compiler.policies import compile_policies
from gangplan.schedulers.volcano.names import BASE_POLICY
from gangplan.schedulers.volcano.view.scheduler_conf import scheduler_confs
from gangplan.spec import Policy, Spec
from gangplan.spec.report import Report
from gangplan.view.cluster import Cluster


def with_assumed_policies(spec: Spec) -> Spec:
    """The derived policy stands in for one that is someone else's, or that the scheduler would reject.

    A rule reports the rejection. Without a stand-in, every percentage would be a further error.
    """
    own = {name: Policy() if each.external else each for name, each in {BASE_POLICY: Policy(), **spec.policies}.items()}
    derived = {name: Policy() for name in own}
    # Actions do not decide which nodes a queue may use, so the written tiers can outlive a wrong one.
    without_actions = {name: each.model_copy(update={"actions": None}) for name, each in own.items()}
    for policies in (own, without_actions):
        candidate = spec.model_copy(update={"policies": policies})
        if not spec.policies or not _is_rejected(candidate):
            return candidate
    return spec.model_copy(update={"policies": derived})


def _is_rejected(spec: Spec) -> bool:
    assert spec.volcano
    trial = Compilation(spec, (), Report(), Secrets())
    compile_policies(trial, spec.volcano)
    resources = [Resource(manifest.body) for manifest in trial.manifests.values() if manifest.id.kind == "ConfigMap"]
    cluster = Cluster(resources, (), {name: spec.release(name) for name in PRODUCTS}, from_spec=True)
    return any(conf.rejection for conf in scheduler_confs(cluster))
