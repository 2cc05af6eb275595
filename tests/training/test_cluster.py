"""The same work on this machine, and on a Dask cluster of two workers on loopback."""

import json
import subprocess
import sys

import numpy as np
from distributed import Client, LocalCluster

from tavla import Position
from tavla.engine.weights import SHIPPED_WEIGHTS, Weights

from support.command import start_tavla, tavla
from support.server import eventually

RACE = Position.from_points({9: 2, 8: 1, 5: 6}, {8: 2, 6: 7})


def test_results_are_those_of_this_machine_also_when_a_worker_is_killed(tmp_path, server):  # noqa: ARG001
    options = {"n_workers": 0, "processes": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(host="127.0.0.1", protocol="tcp://", **options) as cluster:
        address = cluster.scheduler_address
        worker = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--no-nanny"]
        worker += ["--nthreads=1", "--no-dashboard", "--host=127.0.0.1"]
        workers = [subprocess.Popen([*worker, f"--name={n}"], cwd=tmp_path) for n in (0, 1)]
        try:
            with Client(address) as client:
                client.wait_for_workers(2, timeout=120)
            compare_rollouts(address)
            compare_training(address, tmp_path)
            compare_duels(address, cluster.scheduler, workers)
        finally:
            for process in workers:
                process.kill()
                process.wait()


def compare_rollouts(address):
    hint = ("hint", RACE.id, "65", "--rollout", 140, "--away", "2,3", "--json")
    there = tavla(*hint, "--scheduler", address)
    assert json.loads(there.stdout) == json.loads(tavla(*hint).stdout)


def compare_training(address, folder):
    plan = ("train", "--games", 40, "--start-from", "shipped", "--parallel", 3, "--out")
    tavla(*plan, folder / "here")
    tavla(*plan, folder / "there", "--scheduler", address)
    here, there = (Weights.load(folder / name / "network.npz") for name in ("here", "there"))
    assert all(map(np.array_equal, here.value, there.value))
    assert not np.array_equal(here.value[0], Weights.load(SHIPPED_WEIGHTS).value[0])
    assert there.recipe[-1]["command"].endswith("--parallel 3")


def compare_duels(address, scheduler, workers):
    duel = ("duel", "shipped", "2", "--games", 32, "--seed", 7, "--json")

    def one_that_is_playing():
        for state in scheduler.workers.values():
            if any("play_task" in task.key for task in list(state.processing)):
                return workers[int(state.name)]
        return None

    with start_tavla(*duel, "--scheduler", address) as process:
        eventually(one_that_is_playing).kill()
        said, _ = process.communicate(timeout=300)
    assert json.loads(said) == json.loads(tavla(*duel).stdout)
