"""A real Dask scheduler and two worker processes, on loopback."""

import subprocess
import sys
import threading
import time
from contextlib import ExitStack

import pytest
from distributed import Client

import quandary

RECIPE = {"kinds": ["logic-grid", "numbers"], "count": 3000, "test": 0.1, "shard_size": 100}


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as stack:

        def start(program, *flags):
            shared = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *shared, *flags]
            process = subprocess.Popen([*command, "--scheduler-file", tmp_path / "scheduler.json"])
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", "0")
        workers = [start("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
        with Client(scheduler_file=str(tmp_path / "scheduler.json"), timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
            yield client, workers


def shards(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.parquet")}


def test_a_cluster_that_loses_a_worker_writes_what_local_threads_do(cluster, tmp_path):
    client, workers = cluster
    written_at_death = []

    def kill_one_midway():
        while not (tmp_path / "cluster/train-00003.parquet").exists():
            time.sleep(0.01)
        workers[0].kill()
        written_at_death.append(len(shards(tmp_path / "cluster")))

    threading.Thread(target=kill_one_midway, daemon=True).start()
    report = quandary.write_dataset(
        tmp_path / "cluster", **RECIPE, scheduler=client.scheduler.address
    )
    assert report == quandary.write_dataset(tmp_path / "local", **RECIPE)
    assert shards(tmp_path / "cluster") == shards(tmp_path / "local")
    assert written_at_death[0] < len(shards(tmp_path / "local")) == 60
    assert len(client.nthreads()) == 1

    (tmp_path / "local/train-00027.parquet").unlink()
    assert quandary.write_dataset(tmp_path / "local", **RECIPE, scheduler=client).resumed == 2700
    assert shards(tmp_path / "cluster") == shards(tmp_path / "local")


def test_a_cluster_writes_chat_form(cluster, tmp_path):
    client, _ = cluster
    recipe = {**RECIPE, "count": 50, "chat": True}
    quandary.write_dataset(tmp_path / "cluster", **recipe, scheduler=client)
    quandary.write_dataset(tmp_path / "local", **recipe)
    assert shards(tmp_path / "cluster") == shards(tmp_path / "local")
    assert b"ground_truth" in shards(tmp_path / "cluster")["train-00000.parquet"]
