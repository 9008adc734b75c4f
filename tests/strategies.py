"""Hypothesis strategies for specs, as plain dicts that `plan_value` takes and `yaml.safe_dump` can write.

Every spec compiles. The rules may still object to one, for example to a gang that no queue can hold.
"""

from hypothesis import strategies as st

from gangplan.catalogue import product

GPU = "nvidia.com/gpu"
NODE_GROUP = "volcano.sh/nodegroup-name"
LEVELS = [{"name": "spine", "label": "example.com/spine"}, {"name": "rack", "label": "example.com/rack"}]

# Among them, what YAML would read as a number, a boolean or null unless it is quoted.
names = st.sampled_from(["a", "ml", "team-1", "eu.west", "no", "null", "08", "1e3", "research", "x-y-z"])
label_values = st.sampled_from(["r1", "R_2", "0", "08", "1.10", "true", "a.b"])
texts = st.text("ab :#-'\"{}[],&*!|>%@é\n\t", min_size=1, max_size=12) | st.sampled_from(
    ["~", "yes", "{{ x }}", "0x1f"]
)
resources = st.fixed_dictionaries(
    {},
    optional={
        "cpu": st.sampled_from([0, 8, "500m", 1.5]),
        "memory": st.sampled_from(["512Mi", "2Ti", "100G"]),
        GPU: st.integers(0, 64),
    },
)
_metadata = {
    "labels": st.dictionaries(st.sampled_from(["team", "example.com/tier"]), label_values),
    "annotations": st.dictionaries(st.just("example.com/note"), texts),
    "ignore": st.just({"invalid-ignore": "on purpose"}),
}
priority_classes = st.fixed_dictionaries(
    {"value": st.integers(-10, 1000)},
    optional={
        "description": texts,
        "preemptionPolicy": st.sampled_from(["Never", "PreemptLowerPriority"]),
        **_metadata,
    },
)
volcano_queues = st.fixed_dictionaries(
    {},
    optional={
        **dict.fromkeys(("guarantee", "deserved", "limit"), resources),
        "weight": st.integers(1, 5),
        "priority": st.integers(0, 5),
        "reclaimable": st.booleans(),
        "nodeGroups": st.dictionaries(
            st.sampled_from(["required", "preferred", "forbidden", "avoided"]), st.lists(label_values, max_size=2)
        ),
        **_metadata,
    },
)
kai_queues = st.fixed_dictionaries(
    {},
    optional={
        "deserved": resources | st.just({GPU: "unlimited"}),
        "limit": resources,
        "weight": st.sampled_from([0, 1, 0.5, 3, {GPU: 2}, {"cpu": 0, "memory": 4}]),
        "priority": st.integers(99, 101),
        "displayName": texts,
        "preemptMinRuntime": st.sampled_from(["90s", "1h30m"]),
        **_metadata,
    },
)
node_pools = st.fixed_dictionaries(
    {
        "count": st.integers(1, 3),
        "labels": st.fixed_dictionaries(
            {each["label"]: label_values for each in LEVELS}, optional={NODE_GROUP: label_values}
        ),
        "allocatable": resources,
    },
    optional={"taints": st.just([{"key": GPU}])},
)
scheduler_settings = st.fixed_dictionaries(
    {},
    optional={
        "replicas": st.integers(1, 3),
        "percentageNodesToFind": st.sampled_from([0, 50, 100]),
        "image": st.just("registry.example.com/vc-scheduler:fork"),
        "imagePullPolicy": st.sampled_from(["Always", "IfNotPresent"]),
        "resources": st.just({"limits": {"memory": "4Gi"}}),
        "env": st.just([{"name": "GOGC", "value": "50"}]),
        "tolerations": st.just([{"operator": "Exists"}]),
        "securityContext": st.sampled_from([{}, {"fsGroup": 1000}]),
        "podLabels": _metadata["labels"],
        "podAnnotations": _metadata["annotations"],
        "flags": st.fixed_dictionaries(
            {},
            optional={
                "v": st.integers(0, 5),
                "leader-elect": st.booleans(),
                "schedule-period": st.sampled_from(["1s", "500ms"]),
                "node-selector": st.just(["pool:a", "pool:b"]),
            },
        ),
    },
)
_PLUGIN_SETTINGS = {
    "gang": st.fixed_dictionaries({}, optional={"enablePreemptable": st.booleans()}),
    "capacity": st.fixed_dictionaries({}, optional={"enableHierarchy": st.booleans()}),
    **{
        plugin: st.fixed_dictionaries({"arguments": st.dictionaries(st.sampled_from(keys), st.integers(0, 3))})
        for plugin, keys in {
            "binpack": ["binpack.weight", "binpack.cpu", f"binpack.resources.{GPU}"],
            "nodeorder": ["leastrequested.weight", "mostrequested.weight"],
            "network-topology-aware": ["weight"],
        }.items()
    },
}


@st.composite
def policies(draw):
    chosen = draw(st.lists(st.sampled_from(list(_PLUGIN_SETTINGS)), min_size=1, unique=True))
    return {
        "actions": ["allocate", *draw(st.lists(st.sampled_from(["backfill", "preempt", "reclaim"]), unique=True))],
        "tiers": [["priority", "predicates"], chosen],
        "plugins": {name: draw(_PLUGIN_SETTINGS[name]) for name in chosen},
    }


@st.composite
def queue_trees(draw, queues):
    tree = draw(st.dictionaries(names, queues, min_size=1, max_size=4))
    for index, name in enumerate(earlier := list(tree)):
        if parent := draw(st.sampled_from([None, *earlier[:index]])):
            tree[name]["parent"] = parent
    return tree


@st.composite
def ray_manifests(draw):
    def template(requests):
        return {"spec": {"containers": [{"name": "ray", "image": "ray:2", "resources": {"requests": requests}}]}}

    workers = {"groupName": "workers", "replicas": draw(st.integers(0, 3)), "template": template(draw(resources))}
    cluster = {"headGroupSpec": {"template": template({"cpu": 1})}, "workerGroupSpecs": [workers]}
    if draw(st.booleans()):
        return {"apiVersion": "ray.io/v1", "kind": "RayCluster", "spec": cluster}
    return {"apiVersion": "ray.io/v1", "kind": "RayJob", "spec": {"entrypoint": draw(texts), "rayClusterSpec": cluster}}


def _workloads(spec, *, places_groups, scores):
    placements = st.fixed_dictionaries({"topology": st.just("fabric"), "required": st.sampled_from(["spine", "rack"])})
    optional = {"scoring": st.sampled_from(["pack", "spread"])} if scores else {}
    if spec["priorityClasses"]:
        optional["priorityClass"] = st.sampled_from(list(spec["priorityClasses"]))
    if "topologies" in spec:
        optional["placement"] = placements
        if places_groups:
            optional["groups"] = placements.map(lambda placement: {"workers": {"placement": placement}})
    required = {"manifest": ray_manifests(), "queue": st.sampled_from(list(spec["queues"]))}
    return st.dictionaries(st.sampled_from(["train", "serve"]), st.fixed_dictionaries(required, optional=optional))


@st.composite
def _common(draw, name, queues, operator):
    version = str(draw(st.sampled_from(product(name).releases)))
    spec = {
        "apiVersion": "gangplan/v1",
        name: {"version": version},
        "kuberay": {
            "version": str(product("kuberay").newest.version),
            "batchScheduler": draw(st.sampled_from(operator)),
        },
        "priorityClasses": draw(st.dictionaries(names, priority_classes, max_size=2)),
        "queues": draw(queue_trees(queues)),
        "nodes": draw(st.dictionaries(names, node_pools, max_size=3)),
    }
    if spec["nodes"] and draw(st.booleans()):
        spec["topologies"] = {"fabric": {"levels": LEVELS}}
    return spec, product(name).release(version)


@st.composite
def kai_specs(draw):
    spec, release = draw(_common("kai", kai_queues, ["none", "kai-scheduler"]))
    return spec | {"ray": draw(_workloads(spec, places_groups=release.has("group-topology"), scores=False))}


@st.composite
def volcano_specs(draw):
    spec, release = draw(_common("volcano", volcano_queues, ["none", "volcano"]))
    optional = {"scheduler": scheduler_settings, "namespace": st.just("batch"), "release": st.just("vc")}
    spec["volcano"] |= draw(st.fixed_dictionaries({}, optional=optional))
    spec["policies"] = draw(st.dictionaries(st.sampled_from(["default", "spread"]), policies()))
    if "spread" in spec["policies"]:
        spec["queues"][draw(st.sampled_from(list(spec["queues"])))]["policy"] = "spread"
        spec["volcano"]["routing"] = "admissionPolicy"
        spec["kubernetes"] = {"version": draw(st.sampled_from(["v1.32", "v1.34", "v1.36"]))}
    places_groups = release.has("sub-groups") and spec["kuberay"]["batchScheduler"] == "none"
    return spec | {"ray": draw(_workloads(spec, places_groups=places_groups, scores=release.has("pod-scoring")))}


specs = volcano_specs() | kai_specs()


# Among the keys, those that hold text, or the server's own data, in some well-known kind.
_keys = st.sampled_from(
    ["value", "values", "name", "key", "labels", "data", "limits", "env", "status", "metadata", "apiVersion", "runId"]
)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-9, 2**53) | st.sampled_from([0.5, 2.0, 1e20, ""]) | texts | label_values,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_keys, inner, max_size=3),
    max_leaves=10,
)
unknown_objects = st.fixed_dictionaries(
    {
        "apiVersion": st.just("example.com/v1"),
        "kind": st.sampled_from(["Widget", "Queue", "Job", "ConfigMap"]),
        "metadata": st.fixed_dictionaries({"name": names}, optional={"finalizers": st.just(["example.com/keep"])}),
    },
    optional=dict.fromkeys(("spec", "status", "data", "value"), json_values),
)
