"""Formats the standard library's log records: a JSON object a line, or columns on a terminal.

A line has the fields bound to its request or job, and those passed as `extra={"fields": {...}}`.
"""

import logging
import sys
import traceback
from typing import TextIO

import structlog
from opentelemetry import trace
from structlog.typing import EventDict

from qa_service.errors import SetupError

# Their warnings repeat, once for each connection, what the worker says once.
_NOISY = ("psycopg", "procrastinate")


def start_logging(level: str) -> None:
    """`level` is for Pincite's own lines. Other libraries stay at warnings: below that they log what they send."""
    logging.basicConfig(handlers=[log_handler(sys.stderr)], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    logging.getLogger("qa_service").setLevel(level.upper())
    for name in _NOISY:
        logging.getLogger(name).setLevel(logging.CRITICAL)


def log_handler(stream: TextIO) -> logging.Handler:
    handler = logging.StreamHandler(stream)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=[
                structlog.processors.TimeStamper(fmt="iso"),
                structlog.stdlib.add_log_level,
                structlog.stdlib.add_logger_name,
                structlog.contextvars.merge_contextvars,
                _add_fields,
            ],
            processor=structlog.dev.ConsoleRenderer() if stream.isatty() else structlog.processors.JSONRenderer(),
        )
    )
    return handler


def _add_fields(_logger: object, _method: str, line: EventDict) -> EventDict:
    if line["logger"] == "asyncio":  # its later lines have an exception's message
        line["event"] = line["event"].partition("\n")[0]
    line.update(getattr(line["_record"], "fields", {}))
    if (context := trace.get_current_span().get_span_context()).is_valid:
        line["trace_id"] = trace.format_trace_id(context.trace_id)
    _, error, _ = line.pop("exc_info", None) or (None, None, None)
    if error:
        line["exception"] = _describe(error)
    return line


def _describe(error: BaseException) -> str:
    """Where it happened and of what kind it is. Its message is left out: a KeyError's may be a contract's sentence."""
    lines, seen = [], set()
    current: BaseException | None = error
    while current is not None and id(current) not in seen:
        seen.add(id(current))
        frames = traceback.walk_tb(current.__traceback__)
        lines.append(f"{type(current).__module__}.{type(current).__qualname__}{_safe_detail(current)}")
        lines += [f"  {frame.f_globals.get('__name__')}:{number} in {frame.f_code.co_name}" for frame, number in frames]
        grouped = current.exceptions[0] if isinstance(current, BaseExceptionGroup) else None
        current = grouped or current.__cause__ or (None if current.__suppress_context__ else current.__context__)
    return "\n".join(lines)


def _safe_detail(error: BaseException) -> str:
    if isinstance(error, SetupError):  # about the installation
        return f": {error}"
    if isinstance(error, OSError) and error.errno:
        return f": errno {error.errno}"
    if isinstance(error, AttributeError | NameError | ImportError) and error.name:  # a name in the code
        return f": {error.name}"
    return ""
