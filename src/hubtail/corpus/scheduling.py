"""Hand tasks to an executor, and take their outcomes as they arrive."""

from collections.abc import Generator, Iterable
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from itertools import islice
from queue import SimpleQueue

from hubtail.corpus.crashes import perform_guarded
from hubtail.corpus.task import Record, Task, deciding_versions, explained
from hubtail.errors import HubtailError


def check_workers(executor: Executor) -> None:
    """Stop at once if the executor could only fail every file."""
    ours = deciding_versions()
    remedy = f"Install {_listed(ours)} on the scheduler and every worker, and run this again."
    try:
        theirs = executor.submit(deciding_versions).result()
    except Exception as error:  # Dask wraps what its scheduler could not import.
        said = " ".join(str(error).split("\n\n")[0].split())[:200]
        raise HubtailError(
            f"The workers cannot run hubtail ({type(error).__name__}: {said}). {remedy}"
        ) from error
    if theirs != ours:
        raise HubtailError(f"The workers have {_listed(theirs)}, so results would differ. {remedy}")


def _listed(versions: dict[str, str]) -> str:
    return ", ".join(map(" ".join, versions.items()))


def outcomes(
    tasks: Iterable[Task], executor: Executor, window: int
) -> Generator[tuple[Task, Record | str], None, None]:
    """Yield each task with its record or its error, with at most ``window`` submitted at once.

    The executor is left running. Closing this iterator cancels what has not started.
    """
    waiting = iter(tasks)
    submitted: dict[Future[Record | str], Task] = {}
    finished: SimpleQueue[Future[Record | str]] = SimpleQueue()
    try:
        while True:
            for task in islice(waiting, window - len(submitted)):
                future = executor.submit(perform_guarded, task)
                submitted[future] = task
                future.add_done_callback(finished.put)
            if not submitted:
                return
            future = finished.get()
            yield submitted.pop(future), _outcome(future)
    except Exception as error:  # Each kind of executor has its own way to say that it is gone.
        raise HubtailError(
            f"The workers stopped ({error!r}). The results so far are saved: run the same command "
            "again to go on."
        ) from error
    finally:
        for future in submitted:
            future.cancel()


def _outcome(future: Future[Record | str]) -> Record | str:
    error = future.exception()
    if error is None or isinstance(error, BrokenExecutor | CancelledError):
        return future.result()
    return explained(error)
