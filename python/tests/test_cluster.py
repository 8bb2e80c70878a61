"""A real scheduler and two workers, all on loopback."""

import json
import os
import shutil
import signal
import sqlite3
from contextlib import closing

import psutil
import pytest
from distributed import Client, LocalCluster
from tileyard import cluster

# Dask leaves some of its sockets to the garbage collector.
pytestmark = pytest.mark.filterwarnings(
    "ignore::ResourceWarning", "ignore::pytest.PytestUnraisableExceptionWarning"
)
FLAGS = ["--seed", "7", "--games", "8", "--set", "max_ticks=60", "--step-ms", "5000"]


@pytest.fixture
def client(program, tmp_path):
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            worker_dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            local_directory=tmp_path / "dask",
        ) as machines,
        Client(machines) as connection,
    ):
        yield connection


@pytest.fixture
def league(root, tmp_path):
    folder = tmp_path / "league"
    folder.mkdir()
    for name in ("wanderer.py", "clumsy.py"):
        shutil.copy(root / "examples/class" / name, folder)
    shutil.copytree(root / "examples/class/sentry", folder / "sentry")
    return folder


def replays(path):
    with closing(sqlite3.connect(path)) as database:
        return sorted(row[0] for row in database.execute("SELECT gzip FROM replays"))


def test_a_run_that_loses_a_worker_and_is_resumed_equals_a_local_one(
    client, program, league, tmp_path, capsys
):
    local = program("tournament", "ctf", league, "--db", "local.db", "--json", "--jobs", 1, *FLAGS)
    local = json.loads(local.splitlines()[-1])
    database, referee = tmp_path / "cluster.db", cluster.Referee(str(program.path))
    workers, reports = client.run(os.getpid), []
    sockets = [
        s for pid in (os.getpid(), *workers.values()) for s in psutil.Process(pid).net_connections()
    ]
    assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {"127.0.0.1"}

    def trouble(played, total):
        reports.append(played)
        if len(reports) == 1:
            busy = next(address for address, tasks in client.processing().items() if tasks)
            os.kill(workers[busy], signal.SIGKILL)
        if len(reports) == 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cluster.run_tournament(
            client, "ctf", league, database, FLAGS, referee=referee, progress=trouble
        )
    assert len(replays(database)) == 16 < local["played"]

    where = ["--db", str(database), "--scheduler", client.scheduler.address]
    assert (
        cluster.main(["ctf", str(league), *where, "--program", str(program.path), "--json", *FLAGS])
        == 0
    )
    summary = json.loads(capsys.readouterr().out)
    assert (summary["played"], summary["cached"]) == (local["played"] - 16, 16)
    assert summary["standings"] == local["standings"]
    assert replays(database) == replays(tmp_path / "local.db")

    with pytest.raises(cluster.ClusterError, match="planned") as refusal:
        cluster.run_tournament(client, "chess", league, database, referee=referee)
    assert refusal.value.exit_code == 2


def test_the_standings_count_the_games_that_the_workers_played(
    client, program, league, tmp_path, capsys
):
    where = ["ctf", str(league), "--db", str(tmp_path / "a.db"), "--program", str(program.path)]
    flags = [*FLAGS, "--budget", "14", "--scheduler", client.scheduler.address]
    assert cluster.main([*where, *flags]) == 0
    assert "Games: 14 played now, 0 stored earlier." in capsys.readouterr().out


def test_a_budget_and_a_final_equal_local_ones(client, program, league, tmp_path, capsys):
    flags = [*FLAGS, "--budget", "14", "--final", "--round", "one", "--json"]
    local = program("tournament", "ctf", league, "--db", "local.db", *flags)
    database = tmp_path / "cluster.db"
    where = ["ctf", str(league), "--db", str(database), "--scheduler", client.scheduler.address]
    where += ["--program", str(program.path)]
    assert cluster.main([*where, *flags, "--csv", str(database)]) == 2
    assert not database.exists()
    assert cluster.main([*where, *flags]) == 0
    assert json.loads(capsys.readouterr().out) == json.loads(local.splitlines()[-1])
    assert replays(database) == replays(tmp_path / "local.db")
