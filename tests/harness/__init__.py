"""A real Kubernetes control plane and the real Pulumi CLI on loopback, with no containers and no account.

Start with `cluster.start_cluster` and `pulumi_cli.Stack`. This file imports nothing, because
`scripts/install-tools` reads `tools` before any dependency is installed.
"""
