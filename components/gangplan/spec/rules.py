"""What is reported while a spec is read and compiled. All other findings come from the rules over the view."""

from gangplan.findings import Rule, Severity

UNKNOWN_KEY = Rule(
    "unknown-key", Severity.ERROR, "The spec has a key that does not exist.", "A key that nobody reads does nothing."
)
MISSING_KEY = Rule(
    "missing-key", Severity.ERROR, "The spec lacks a key that is needed.", "There is no default that would be safe."
)
INVALID_VALUE = Rule(
    "invalid-value",
    Severity.ERROR,
    "A value in the spec has the wrong type or form.",
    "The API server would refuse it, or read it as something else.",
)
UNREADABLE_FILE = Rule(
    "unreadable-file",
    Severity.ERROR,
    "A file that the spec names cannot be read, or does not hold what it should.",
    "Paths are relative to the file that names them.",
)
UNKNOWN_REFERENCE = Rule(
    "unknown-reference",
    Severity.ERROR,
    "The spec refers to something that it does not define.",
    "The schedulers leave such work pending, or send it to a default, without an error.",
)
UNSUPPORTED_KEY = Rule(
    "unsupported-key",
    Severity.ERROR,
    "The chosen scheduler or version cannot honour a key of the spec.",
    "Leaving the key out of the rendered objects would hide that it has no effect.",
)
CONFLICTING_SETTINGS = Rule(
    "conflicting-settings",
    Severity.ERROR,
    "Two parts of the spec decide the same thing differently.",
    "One of them would have to be dropped.",
)
UNSET_VARIABLE = Rule(
    "unset-variable",
    Severity.ERROR,
    "A fromEnv value names an environment variable that is not set.",
    "Rendering and deploying need the real value. Checking does not.",
)
NOTHING_TO_REMOVE = Rule(
    "nothing-to-remove",
    Severity.WARNING,
    "An overlay sets a key to null that its base does not have.",
    "The key that was meant is still there.",
)
BLANK_REMOVES = Rule(
    "blank-removes",
    Severity.WARNING,
    "An overlay has a key with nothing after it, which removes what the base has there.",
    "YAML reads it as null. Deleting or commenting out the last line of a section is enough to cause it.",
)
PLACEMENT_KEEPS_NO_ROOM = Rule(
    "placement-keeps-no-room",
    Severity.WARNING,
    "A placed workload starts with one pod, and no room is kept in its domain for those that follow.",
    "The first pod decides the domain. The others wait if that is full, however much is free elsewhere.",
)
ROUNDS_TO_ZERO = Rule(
    "rounds-to-zero",
    Severity.WARNING,
    "A queue's percentage comes to less than one device.",
    "Devices round down to whole ones, so the queue has a share, or a limit, of none.",
)
MANUAL_STEP = Rule(
    "manual-step",
    Severity.INFO,
    "The spec relies on a setting of something that gangplan does not manage.",
    "gangplan cannot see or change that setting, so it says exactly what it must be.",
)
