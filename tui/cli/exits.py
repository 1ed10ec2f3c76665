"""How a command ends when it can't finish: one line and status 2, or quietly if told to stop."""

import io
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import NoReturn

import click

from lm.base.errors import ForetypeError
from tui.cli.output import complain
from tui.messages import explain

FOUND_ISSUES = 1
FAILED = 2
# What a shell reports for a process that the signal killed.
_INTERRUPTED = 128 + signal.SIGINT
_PIPE_CLOSED = 128 + 13


@contextmanager
def orderly_exit() -> Iterator[None]:
    _prepare_streams()
    try:
        with _unwinding_on_signals(), warnings.catch_warnings():
            warnings.showwarning = lambda message, *where, **more: complain(str(message))
            for for_programmers in (DeprecationWarning, FutureWarning):
                warnings.simplefilter("ignore", for_programmers)
            try:
                yield
            finally:
                sys.stdout.flush()
    except KeyboardInterrupt:
        _die_of_interrupt()
    except BrokenPipeError:
        _drop_output()
        sys.exit(_PIPE_CLOSED)
    except click.exceptions.NoArgsIsHelpError:
        raise
    except click.ClickException as error:
        context = getattr(error, "ctx", None)
        hint = f" (see `{context.command_path} --help`)" if context else ""
        _fail(" ".join(error.format_message().split()) + hint)
    except (ForetypeError, OSError, MemoryError) as error:
        _fail(explain(error))
    except (click.exceptions.Exit, click.Abort):
        raise
    except Exception:  # a fault of ours; Python's own status, 1, would mean "there are findings"
        sys.excepthook(*sys.exc_info())
        sys.exit(FAILED)


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # the caller closed it
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal may lack a character. A pipe gets UTF-8, whatever the locale.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")


def _die_of_interrupt() -> NoReturn:
    """A shell stops its loop or script only if the signal itself ended the command."""
    if os.name == "posix":
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(signal.SIGINT)
    sys.exit(_INTERRUPTED)


def _fail(message: str) -> NoReturn:
    complain(message)
    try:
        sys.stdout.flush()
    except OSError:
        _drop_output()
    sys.exit(FAILED)


def _drop_output() -> None:
    """Python flushes at exit, and would complain a second time about output that can't go out."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """Make SIGTERM and SIGHUP raise, so that half-written files are removed on the way out."""
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            for name in ("SIGTERM", "SIGHUP"):
                number = getattr(signal, name, None)
                if number and signal.getsignal(number) == signal.SIG_DFL:  # nohup is respected
                    signal.signal(number, lambda number, frame: sys.exit(128 + number))
                    stack.callback(signal.signal, number, signal.SIG_DFL)
        yield
