"""A real Ray cluster that stays on loopback. The release check uses it too, so no pytest here."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest import mock


@contextmanager
def local_cluster(n_cpus, n_gpus=0):
    """Yields the `ray` module, which must not be imported earlier: it reads these as it loads."""
    # Not pytest's tmp_path, because the path of a socket must be short.
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ):
        os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        # Otherwise Ray swaps 127.0.0.1 for the address that leads to the internet.
        os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
        # With no such file, Ray asks the clouds' metadata addresses where it is, reporting or not.
        os.environ["HOME"] = folder
        Path(folder, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
        import ray

        assert ray.util.get_node_ip_address() == "127.0.0.1"
        ray.init(
            "local",
            num_cpus=n_cpus,
            num_gpus=n_gpus,
            include_dashboard=False,
            object_store_memory=200 << 20,
            log_to_driver=False,
            _node_ip_address="127.0.0.1",
            _temp_dir=folder,
        )
        try:
            yield ray
        finally:
            ray.shutdown()
