"""Who lends to whom. GPUs have no owner, so each borrower is matched with its nearest relatives on the same nodes."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from gangplan.analysis.demand.cells import Cells
from gangplan.analysis.demand.claims import Claim


def loans(claims: Sequence[Claim], cells: Cells, above_share: Mapping[Claim, int]) -> Counter[tuple[Claim, Claim]]:
    """By lender and borrower. `above_share` is negative for a leaf that leaves some of its share unused."""
    balance, lent = dict(above_share), Counter[tuple[Claim, Claim]]()
    depths: dict[Claim | None, int] = {None: 0}
    for claim in claims:
        depths[claim] = depths[claim.parent] + 1
    for cell, leaves in cells.users.items():
        families: dict[int, dict[Claim | None, list[Claim]]] = defaultdict(lambda: defaultdict(list))
        for leaf in leaves:
            families[depths[leaf.parent]][leaf.parent].append(leaf)
        room = cells.sizes[cell]
        for depth in range(max(families), -1, -1):
            for parent, members in families[depth].items():
                room -= _settle(members, balance, room, lent)
                if parent:
                    families[depth - 1][parent.parent] += (each for each in members if balance[each])
    return lent


def _settle(members: Sequence[Claim], balance: dict[Claim, int], most: int, lent: Counter[tuple[Claim, Claim]]) -> int:
    lenders = [each for each in reversed(members) if balance[each] < 0]
    settled = 0
    for borrower in members:
        while lenders and (gpus := min(balance[borrower], -balance[lenders[-1]], most - settled)) > 0:
            lent[lenders[-1], borrower] += gpus
            balance[borrower] -= gpus
            balance[lenders[-1]] += gpus
            settled += gpus
            if not balance[lenders[-1]]:
                lenders.pop()
    return settled
