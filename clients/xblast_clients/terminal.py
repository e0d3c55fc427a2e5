"""What the commands share on a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float, float], None]]:
    """Yield a function of a stage's name, how much is done, and its size."""
    console = Console(stderr=True)
    hidden = not console.is_terminal
    with Progress(console=console, transient=True, refresh_per_second=4, disable=hidden) as bar:
        task = bar.add_task("")
        yield lambda stage, done, size: bar.update(
            task, description=stage, completed=done, total=size
        )
