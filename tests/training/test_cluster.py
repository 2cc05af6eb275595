"""The same work on this machine, and on a Dask cluster on loopback."""

import contextlib
import json
import subprocess
import sys

import numpy as np
import pytest

from tavla import Position
from tavla.engine.weights import SHIPPED_WEIGHTS, Weights

from support.command import start_tavla, tavla
from support.server import eventually

RACE = Position.from_points({9: 2, 8: 1, 5: 6}, {8: 2, 6: 7})


def local_cluster(workers):
    from distributed import LocalCluster  # takes a second, in each process that collects tests

    options = {"processes": False, "threads_per_worker": 1, "dashboard_address": "127.0.0.1:0"}
    return LocalCluster(n_workers=workers, host="127.0.0.1", protocol="tcp://", **options)


@pytest.mark.thorough
def test_rollouts_duels_and_training_give_what_they_give_on_this_machine(tmp_path):
    hint = ("hint", RACE.id, "65", "--rollout", 80, "--away", "2,3", "--json")
    duel = ("duel", "shipped", "2", "--games", 10, "--seed", 7, "--json")
    train = ("train", "--games", 16, "--start-from", "shipped", "--parallel", 2, "--out")
    with local_cluster(workers=2) as cluster:
        there = ("--scheduler", cluster.scheduler_address)
        for command in (hint, duel):
            assert json.loads(tavla(*command, *there).stdout) == json.loads(tavla(*command).stdout)
        tavla(*train, tmp_path / "there", *there)
    tavla(*train, tmp_path / "here")
    here, there = (Weights.load(tmp_path / name / "network.npz") for name in ("here", "there"))
    assert all(map(np.array_equal, here.value, there.value))
    assert not np.array_equal(here.value[0], Weights.load(SHIPPED_WEIGHTS).value[0])
    assert there.recipe[-1]["command"].endswith("--parallel 2")


@pytest.mark.thorough
def test_a_killed_worker_changes_no_result(tmp_path):
    duel = ("duel", "shipped", "2", "--games", 32, "--seed", 7, "--json")

    def one_that_is_playing():
        for state in list(cluster.scheduler.workers.values()):
            if any(task.key.startswith("call") for task in list(state.processing)):
                return workers[int(state.name)]
        return None

    with local_cluster(workers=0) as cluster, contextlib.ExitStack() as stack:
        address = cluster.scheduler_address
        worker = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--no-nanny"]
        worker += ["--nthreads=1", "--no-dashboard", "--host=127.0.0.1"]
        workers = [subprocess.Popen([*worker, f"--name={n}"], cwd=tmp_path) for n in (0, 1)]
        for process in workers:
            stack.enter_context(process)
            stack.callback(process.kill)
        eventually(lambda: len(cluster.scheduler.workers) == 2)
        with start_tavla(*duel, "--scheduler", address) as process:
            eventually(one_that_is_playing).kill()
            said, _ = process.communicate(timeout=300)
    assert json.loads(said) == json.loads(tavla(*duel).stdout)
