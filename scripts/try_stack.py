"""Runs `pulumi up` of one stack on a throw-away local cluster, shows the result, and removes everything."""

import argparse
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

from tests.harness import tools
from tests.harness.cluster import start_cluster
from tests.harness.errors import UnavailableError
from tests.harness.pulumi_cli import PulumiError, Stack
from tests.harness.pulumi_projects import CHECKOUT, copy_project, pinned_context


def try_stack(name: str, scratch: Path) -> None:
    manifests = render(name)
    context = pinned_context(name)

    announce(f"Starting a local cluster with the context {context}")
    with start_cluster(scratch) as cluster:
        cluster.create_namespaces(filter(None, yaml.safe_load_all(manifests)))
        kubeconfig = cluster.endpoint.write_kubeconfig(scratch / "kubeconfig", context)

        announce(f"pulumi up --stack {name}")
        print(Stack(copy_project(scratch / "project"), name, kubeconfig).up().output)

        announce("On the API server (no scheduler, operator or container runs here)")
        kubectl = [str(tools.require("kubectl")), f"--kubeconfig={kubeconfig}", f"--cache-dir={scratch / 'kubectl'}"]
        subprocess.run([*kubectl, "get", "--filename=-"], input=manifests, text=True, check=True)

        announce("Removing the cluster and the stack's state")


def render(name: str) -> str:
    command = [str(Path(sys.executable).with_name("gangplan")), "render", f"stacks/{name}.yaml"]
    return subprocess.run(command, cwd=CHECKOUT, stdout=subprocess.PIPE, text=True, check=True).stdout


def announce(step: str) -> None:
    print(f"\n==> {step}", flush=True)


def main() -> None:
    stacks = sorted(file.stem.removeprefix("Pulumi.") for file in CHECKOUT.glob("stacks/Pulumi.*.yaml"))
    parser = argparse.ArgumentParser(prog="make try", description=__doc__)
    parser.add_argument("stack", choices=stacks)
    name = parser.parse_args().stack

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # stop the servers as on Ctrl-C
    try:
        with tempfile.TemporaryDirectory(prefix="gangplan-try-") as scratch:
            try_stack(name, Path(scratch))
    except (UnavailableError, PulumiError) as error:
        sys.exit(str(error))
    except subprocess.CalledProcessError as error:  # the program has already said why
        sys.exit(error.returncode)
    except KeyboardInterrupt:
        sys.exit("Interrupted; the cluster is gone")


if __name__ == "__main__":
    main()
