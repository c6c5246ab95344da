"""Taking a run's steps, with a progress bar, checkpoints and dev scores."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

import torch
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from aforesaid.training.hardware import best_device, is_batched
from aforesaid.training.recipe import Schedule
from aforesaid.training.trainer import Trainer

_SECONDS_BETWEEN_CHECKPOINTS = 120


def take_steps(
    trainer: Trainer, schedule: Schedule, checkpoint: Path, console: Console, show_dev: Callable[[], object]
) -> None:
    total, resumed_at = len(trainer.steps), trainer.done
    started = saved = time.monotonic()
    losses = []
    columns = ("training", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), "left")
    bar = Progress(
        *columns,
        console=console,
        speed_estimate_period=600,
        refresh_per_second=1,
        disable=not console.is_terminal,
    )
    with bar, _workers(1 if is_batched(best_device()) else schedule.batch) as workers:
        task = bar.add_task("", total=total, completed=resumed_at)
        while trainer.done < total:
            losses.append(trainer.step(workers).total())
            bar.advance(task)
            now, done = time.monotonic(), trainer.done
            if (
                done % schedule.checkpoint_steps == 0
                or done == total
                or now - saved > _SECONDS_BETWEEN_CHECKPOINTS
            ):
                trainer.save(checkpoint)
                # A log file shows no bar, so this line has the time left too.
                left = timedelta(seconds=round((now - started) / (done - resumed_at) * (total - done)))
                console.print(f"step {done} of {total}: loss {sum(losses) / len(losses):.2f}, {left} left")
                saved, losses = now, []
            if done % schedule.dev_steps == 0 and done < total:
                show_dev()


@contextmanager
def _workers(batch: int) -> Iterator[Executor]:
    """A thread for each task of a step. Unlike PyTorch's own threads, these cope with a busy machine."""
    cores = torch.get_num_threads()

    def prepare() -> None:
        torch.set_num_threads(max(1, cores // batch))
        torch.set_flush_denormal(True)  # vanishing gradients are slow to multiply

    try:
        prepare()
        with ThreadPoolExecutor(min(batch, cores), initializer=prepare) as workers:
            yield workers
    finally:
        torch.set_num_threads(cores)
        torch.set_flush_denormal(False)
