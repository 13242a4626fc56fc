import os
import signal
import time
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from multiprocessing import active_children
from multiprocessing.connection import wait
from random import Random

import pytest

from idcifs_ref import InputError
from idcifs_ref.experiments.grid import run_grid
from idcifs_ref.experiments.parallel import completed, process_pool
from idcifs_ref.experiments.tables import Setting, reproduce_tables
from idcifs_ref.experiments.trials import Sample, Trial, run_trial
from idcifs_ref.feedback import ideal_features
from idcifs_ref.kmeans import Seed
from idcifs_ref.methods import Method, rounds_of, run_to_end

SMALL = Setting(m=12, f_values=(3, 6))


@pytest.mark.parametrize("seed", range(3))
def test_sharing_baselines_changes_no_run(random_corpus, seed):
    corpus, labels = random_corpus(Random(seed)), "abc" * 8
    methods = SMALL.all_methods() + Setting(m=20, f_values=(4,)).all_methods()
    outcomes = run_trial(Trial(Sample("toy", corpus, labels), seed, methods))
    for method, outcome in zip(methods, outcomes, strict=True):
        ideal = ideal_features(corpus, labels, method.m)
        alone = run_to_end(rounds_of(method, corpus, Seed(3, seed), ideal)).final
        assert outcome.assignments == alone.assignments
        assert (outcome.rounds, outcome.accepted) == (alone.number, len(alone.feedback.accepted))


def test_f_total_is_f_times_the_rounds(sample):
    method = Method("kmeans", "interactive", m=12, f=2)
    grid = run_grid([sample], [method], 4)
    rounds = grid.values(sample, method, "rounds")
    assert grid.values(sample, method, "shown") == [2 * r for r in rounds]
    accepted = [grid.outcomes[sample][seed, method].accepted for seed in range(4)]
    expected = [a / (2 * r) for a, r in zip(accepted, rounds, strict=True)]
    assert grid.values(sample, method, "efficiency") == expected


@pytest.mark.parametrize("pool", [lambda: ThreadPoolExecutor(3), lambda: process_pool(2)])
def test_the_workers_make_no_difference(sample, pool):
    with pool() as executor:
        cells = reproduce_tables([sample], 4, SMALL, executor=executor).cells
    assert cells == reproduce_tables([sample], 4, SMALL).cells


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_cells(sample):
    distributed = pytest.importorskip("dask.distributed")
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=2, **local) as cluster, cluster.get_client() as client:
        cells = reproduce_tables([sample], 6, SMALL, executor=client.get_executor()).cells
        assert client.run(lambda dask_worker: dask_worker.state.executed_count).popitem()[1] > 0
    assert cells == reproduce_tables([sample], 6, SMALL).cells


def test_progress_counts_every_task():
    seen = []
    list(completed(abs, [1, 2, 3], on_progress=lambda *step: seen.append(step)))
    assert seen == [(1, 3), (2, 3), (3, 3)]


def test_a_workers_complaint_reaches_the_caller_and_ends_the_pool(sample):
    crowded = Sample("one for each", sample.corpus, list(map(str, range(24))))
    with pytest.raises(InputError, match="distinct"), process_pool(2) as pool:
        run_grid([crowded], [Method(m=1)], 50, pool)
    for worker in active_children():
        assert wait([worker.sentinel], 10)  # `join` would race with the pool's own thread.


def test_a_pool_that_breaks_passes_over_a_cancelled_task_and_fails_the_next():
    with process_pool(2) as pool:
        *_, cancelled, last = [pool.submit(time.sleep, 30) for _ in range(12)]
        assert cancelled.cancel()
        for worker in active_children():
            worker.kill()
        assert isinstance(last.exception(timeout=10), ChildProcessError)


def test_ctrl_c_waits_until_the_executor_has_taken_every_task():
    taken = []

    class Interrupted(Executor):
        def submit(self, work, task):
            signal.raise_signal(signal.SIGINT)
            taken.append(Future())
            return taken[-1]

    with pytest.raises(KeyboardInterrupt):
        list(completed(abs, [1, 2], Interrupted()))
    assert [future.cancelled() for future in taken] == [True, True]


def test_a_worker_that_dies_is_an_error_of_one_line():
    with pytest.raises(ChildProcessError, match="a worker died"), process_pool(2) as pool:
        list(completed(os._exit, [1], pool))


def test_nothing_to_run_is_refused(sample):
    with pytest.raises(InputError, match="no dataset"):
        run_grid([], [Method()])
    with pytest.raises(InputError, match="at least 1, not 0"):
        run_grid([sample], [Method()], 0)
