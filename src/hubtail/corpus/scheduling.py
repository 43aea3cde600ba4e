"""Hand tasks to an executor, and take their outcomes as they arrive."""

from collections.abc import Generator, Iterable
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from itertools import islice
from queue import SimpleQueue

from hubtail.corpus.task import Record, Task, perform
from hubtail.errors import HubtailError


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
                future = executor.submit(perform, task)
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
    if isinstance(error, MemoryError):
        return "there is not enough memory for it. Try again with fewer workers."
    return f"its analysis failed unexpectedly ({type(error).__name__}: {error})."
