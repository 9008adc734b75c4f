from tests.compiler.helpers import GPU, compiled, scenario

VOLCANO = {"version": "v1.15.1"}
KAI = {"version": "v0.17.0"}


def test_kai_queues_are_in_kais_units_with_no_limit_of_zero():
    assert scenario("ray-on-kai")["Queue/research"]["spec"] == {
        "parentQueue": "ml",
        "resources": {
            "cpu": {"quota": 32_000, "limit": -1, "overQuotaWeight": 2},
            "gpu": {"quota": 8, "limit": 16, "overQuotaWeight": 2},
            "memory": {"quota": 128_000, "limit": -1, "overQuotaWeight": 2},
        },
    }


def test_on_kai_only_a_resource_that_someone_has_a_share_of_has_quotas():
    objects = compiled(kai=KAI, queues={"a": {"deserved": {GPU: 0.5, "memory": "1Gi"}}, "b": {}})

    def quotas(name):
        return {resource: each["quota"] for resource, each in objects[name]["spec"]["resources"].items()}

    assert quotas("Queue/a") == {"cpu": -1, "gpu": 0.5, "memory": 1073.741824}
    assert quotas("Queue/b") == {"cpu": -1, "gpu": 0, "memory": 0}


def test_a_volcano_queue_has_every_key_and_what_volcano_would_fill_in():
    groups = {"required": ["a", "d"], "preferred": "b", "forbidden": ["d"], "avoided": ["c"]}
    amounts = {"guarantee": {"cpu": 0.5}, "deserved": {"cpu": 1}, "limit": {"cpu": 2, GPU: "unlimited"}}
    required, preferred = (f"{word}DuringSchedulingIgnoredDuringExecution" for word in ("required", "preferred"))

    objects = compiled(volcano=VOLCANO, queues={"q": {"priority": 0, "nodeGroups": groups, **amounts}})

    assert objects["Queue/q"]["spec"] == {
        "parent": "root",
        "weight": 1,
        "reclaimable": True,
        "priority": 0,
        "guarantee": {"resource": {"cpu": "500m"}},
        "deserved": {"cpu": "1"},
        "capability": {"cpu": "2"},
        "affinity": {
            "nodeGroupAffinity": {required: ["a", "d"], preferred: ["b"]},
            "nodeGroupAntiAffinity": {required: ["d"], preferred: ["c"]},
        },
    }


def test_parents_come_first_and_external_queues_are_not_emitted():
    queues = {"a": {"parent": "m"}, "m": {"parent": "z"}, "z": {"parent": "theirs"}, "theirs": {"external": True}}
    assert list(compiled(volcano=VOLCANO, queues=queues)) == ["Queue/z", "Queue/m", "Queue/a"]


def test_with_both_schedulers_a_queue_follows_its_ancestors():
    queues = {"k": {"scheduler": "kai"}, "k1": {"parent": "k"}, "v": {"scheduler": "volcano"}, "v1": {"parent": "v"}}
    objects = compiled(volcano=VOLCANO, kai=KAI, queues=queues)

    assert objects["Queue/k1"]["apiVersion"] == "scheduling.run.ai/v2"
    assert objects["Queue/v1"]["apiVersion"] == "scheduling.volcano.sh/v1beta1"
