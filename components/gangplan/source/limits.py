"""How much one file may hold. docs/limits.md states these figures."""

MAX_FILE_BYTES = 256 * 2**20
MAX_ENTRIES = 5_000_000
ENTRIES_PER_NODE = 1_000
MAX_NESTING = 100
MAX_ALIASED_VALUES = 1_000_000
MAX_ALIASED_CHARACTERS = 32_000_000


def why_too_large(data: bytes) -> str | None:
    """Entries are counted by their punctuation: parsing them is the very cost to avoid."""
    if len(data) > MAX_FILE_BYTES:
        return f"the file is larger than {MAX_FILE_BYTES // 2**20} MiB"
    if len(data) <= MAX_ENTRIES:
        return None
    entries = max(data.count(b"\n"), data.count(b"\r")) + sum(map(data.count, (b",", b"[", b"{", b"- ")))
    if entries <= MAX_ENTRIES:
        return None
    # Each real Node has the first once, and each real pod the second.
    allowed = MAX_ENTRIES + ENTRIES_PER_NODE * (data.count(b"kubeletVersion") + data.count(b"qosClass"))
    return f"the file has more than {allowed:,} lines and entries" if entries > allowed else None
