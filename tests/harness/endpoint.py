"""Where an API server listens, and who we are to it."""

import json
from dataclasses import dataclass
from pathlib import Path

from tests.harness.processes import LOOPBACK


@dataclass(frozen=True)
class Endpoint:
    port: int
    certificate: Path
    token: str

    def write_kubeconfig(self, path: Path, *contexts: str) -> Path:
        """Every context leads to this server. The first is the current one."""
        cluster = {"server": f"https://{LOOPBACK}:{self.port}", "certificate-authority": str(self.certificate)}
        kubeconfig = {
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "local", "cluster": cluster}],
            "users": [{"name": "local", "user": {"token": self.token}}],
            "contexts": [{"name": name, "context": {"cluster": "local", "user": "local"}} for name in contexts],
            "current-context": contexts[0],
        }
        path.write_text(json.dumps(kubeconfig, indent=2))
        return path
