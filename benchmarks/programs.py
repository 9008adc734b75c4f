"""Pulumi programs that deploy the same 200 queues: at the top, or with all but ten of them under those ten."""

QUEUES, PARENTS = 200, 10

_AT_THE_TOP = "None"
_IN_A_TREE = f"f'q{{index % {PARENTS}}}' if index >= {PARENTS} else None"

_BY_HAND = f"""
    import pulumi
    from pulumi_kubernetes.apiextensions import CustomResource, CustomResourcePatch

    made = {{}}
    for index in range({QUEUES}):
        name, parent = f"q{{index}}", PARENT
        metadata = {{"name": name, "annotations": {{"pulumi.com/patchFieldManager": "one"}} if PATCHED else None}}
        spec = {{"parent": parent or "root", "weight": 1, "reclaimable": True, "capability": {{"nvidia.com/gpu": "8"}}}}
        queue = dict(api_version="scheduling.volcano.sh/v1beta1", kind="Queue", metadata=metadata, spec=spec)
        made[name] = CustomResource(name, **queue, opts=pulumi.ResourceOptions(depends_on=made.get(parent)))
        if PATCHED:
            options = pulumi.ResourceOptions(depends_on=made[name], retain_on_delete=True)
            CustomResourcePatch(name, **queue, opts=options)
"""
_WITH_GANGPLAN = f"""
    import gangplan

    queues = {{f"q{{index}}": {{"limit": {{"nvidia.com/gpu": 8}}, "parent": PARENT}} for index in range({QUEUES})}}
    gangplan.Scheduling("main", {{"spec": {{"volcano": {{"version": "v1.15.1"}}, "queues": queues}}}})
"""


def by_hand(*, tree: bool, patched: bool = False) -> str:
    """`patched` adds a Patch to each Queue, as gangplan does to move quota in one run."""
    return _BY_HAND.replace("PARENT", _IN_A_TREE if tree else _AT_THE_TOP).replace("PATCHED", str(patched))


def with_gangplan(*, tree: bool) -> str:
    return _WITH_GANGPLAN.replace("PARENT", _IN_A_TREE if tree else _AT_THE_TOP)
