"""What `import` has to say about its own work. No search finds these: the importer reports them."""

from gangplan.findings import Rule, Severity

KEPT_AS_IS = Rule(
    "kept-as-is",
    Severity.INFO,
    "An object is under extraObjects.",
    "The spec's own keys would not give the same object back.",
)
LEFT_ALONE = Rule(
    "left-alone",
    Severity.INFO,
    "An object is not in the spec.",
    "Something else makes it, and would fight with gangplan over it.",
)
HOOK_LEFT_OUT = Rule(
    "hook-left-out",
    Severity.WARNING,
    "A hook of Helm or Argo CD is not in the spec.",
    "A hook is applied only at one moment, such as a test or an uninstall. In a spec it would be applied at once.",
)
NOT_CARRIED_OVER = Rule(
    "not-carried-over",
    Severity.WARNING,
    "A setting is not in the spec.",
    "It has no effect, and might gain one there, or the spec has no place for it.",
)
SIZES_EVENED_OUT = Rule(
    "sizes-evened-out",
    Severity.INFO,
    "Nodes that differ by at most a thousandth in memory or disk are all given the least of those amounts.",
    "Machines of one model report slightly different sizes, and each would otherwise be a pool of its own.",
)
ASSUMED_SETTING = Rule(
    "assumed-setting",
    Severity.WARNING,
    "The spec states something that the input does not.",
    "A spec needs versions and an operator's setting, and a part of a cluster may not show them.",
)
SECRET_IN_SPEC = Rule(
    "secret-in-spec",
    Severity.WARNING,
    "What looks like a secret was copied into the spec.",
    "A spec is meant to be committed, but only some of its values can come from the environment.",
)
SECRET_FROM_ENV = Rule(
    "secret-from-env",
    Severity.WARNING,
    "A password was replaced by an environment variable.",
    "A spec is meant to be committed.",
)
