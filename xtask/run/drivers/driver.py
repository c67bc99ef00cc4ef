"""Runs a Python file: driver.py (check | stdin | function=NAME) SOURCE [--loop FOLDER | ARGUMENT...].

A function's arguments come on standard input, and its answer goes to descriptor 3, both as JSON. A
loop forks for each case. Little is imported, since the start counts towards the solution's time.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType, TracebackType

FUNCTION_ANSWER = 3
FRAMES_SHOWN = 6
DRIVER_FRAMES = 5
# A loop imports these once, if the source names them. None of them keeps state that matters.
OFTEN_IMPORTED = (
    "bisect collections copy decimal fractions functools heapq itertools json math random re string"
    " typing"
)


def show_error(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """Prints the last of the solution's own frames."""
    import traceback

    while trace and trace.tb_frame.f_code.co_filename == __file__:
        trace = trace.tb_next
    # Left to `limit`, passing over a runaway recursion's frames would take seconds.
    calls: list[TracebackType] = []
    while trace:
        calls.append(trace)
        trace = trace.tb_next
    first_shown = next(iter(calls[-FRAMES_SHOWN:]), None)
    traceback.print_exception(kind, error, first_shown, limit=-FRAMES_SHOWN)
    if len(calls) > FRAMES_SHOWN:
        print(f"(the last {FRAMES_SHOWN} of {len(calls):,} nested calls)", file=sys.stderr)


def blame_calls(_number: int, frame: FrameType | None) -> None:
    """The judge has found the memory full. Says so if nested calls hold a good part of it."""
    import resource

    used = 1024 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    slots = frame.f_code.co_nlocals + frame.f_code.co_stacksize if frame else 0
    depth = used // 3 // (8 * (slots + 10))
    try:
        sys._getframe(depth)
        os.write(2, f"RecursionError: over {depth:,} nested calls\n".encode())
    finally:
        os._exit(1)


def start_sampling() -> None:
    """Says where the solution is, 50 times a second."""
    import faulthandler

    def say_where(_number: int, frame: FrameType) -> None:
        os.write(2, f"still at {frame.f_code.co_filename}:{frame.f_lineno}\n".encode())

    # CPython runs a signal's handler only at some lines, and PyPy's dump has no true lines.
    if sys.implementation.name == "pypy":
        _signal.signal(_signal.SIGPROF, say_where)
        _signal.setitimer(_signal.ITIMER_PROF, 0.02, 0.02)
    else:
        faulthandler.dump_traceback_later(0.02, repeat=True)


def load(code: CodeType, name: str) -> dict[str, object]:
    module = sys.modules[name] = type(sys)(name)
    module.__file__ = code.co_filename
    exec(code, vars(module))  # noqa: S102
    return vars(module)


def run(code: CodeType, function: str, arguments: list[str]) -> None:
    sys.argv = [code.co_filename, *arguments]
    if not function:
        load(code, "__main__")
        return
    import json

    values = json.load(sys.stdin)
    solution = load(code, "solution").get(function)
    if not callable(solution):
        sys.exit(f"the file has no function `{function}` at its top level")
    answer = solution(*values)
    if isinstance(answer, float) and answer.is_integer() and abs(answer) < 2**63:
        answer = int(answer)
    with open(FUNCTION_ANSWER, "w", encoding="utf-8") as out:
        print(json.dumps(answer, ensure_ascii=False, default=plain), file=out)


def plain(value: object) -> object:
    """NumPy's values have `tolist`. Anything else that JSON lacks is shown, and is wrong."""
    return getattr(value, "tolist", value.__repr__)()


def fork_for_each(code: CodeType, folder: str, function: str) -> list[str]:
    """Returns a case's arguments in each child. The parent exits."""
    import gc

    named = {*code.co_names, "json" if function else ""}
    for name in ["atexit", *named.intersection(OFTEN_IMPORTED.split())]:
        __import__(name)
    # Or each child's first collection would copy most of the parent's memory.
    getattr(gc, "freeze", gc.collect)()
    os.write(1, b"ready\n")
    while line := os.read(0, 1 << 16).decode():
        if os.fork() == 0:
            os.dup2(os.open(f"{folder}/in", os.O_RDONLY), 0)
            out = os.open(f"{folder}/out", os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
            os.dup2(out, FUNCTION_ANSWER if function else 1)
            if function:
                os.dup2(2, 1)
            return line.rstrip("\n").split("\t") if line.strip() else []
        status = os.wait()[1]
        os.write(1, b"done %d\n" % (os.WEXITSTATUS(status) if os.WIFEXITED(status) else 255))
    sys.exit(0)


def exit_quickly() -> None:
    """Tidying the interpreter up would take longer than the case did."""
    import atexit

    threading = sys.modules.get("threading")
    if threading is None or threading.active_count() == 1:
        atexit._run_exitfuncs()
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(0)


def main() -> None:
    mode, path, *arguments = sys.argv[1:]
    function = mode.partition("=")[2]
    sys.excepthook = show_error
    with open(path, encoding="utf-8") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    if mode == "check":
        return
    sys.path[0] = os.getcwd()
    sys.setrecursionlimit(sys.getrecursionlimit() + DRIVER_FRAMES)
    _signal.signal(_signal.SIGXCPU, blame_calls)
    if "JUDGE_SAMPLE" in os.environ:
        start_sampling()
    if arguments[:1] == ["--loop"]:
        run(code, function, fork_for_each(code, arguments[1], function))
        exit_quickly()
    else:
        run(code, function, arguments)


main()
