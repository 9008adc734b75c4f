"""A KAI Queue holds plain numbers, not quantities."""

from decimal import Decimal

KAI_UNITS = {"cpu": Decimal("0.001"), "gpu": Decimal(1), "memory": Decimal(10**6)}
"""One of KAI's units in cores, devices and bytes. Its megabyte is decimal."""

NO_BOUND = -1
