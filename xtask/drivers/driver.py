"""Runs a Python solution: driver.py (check | stdin | function=NAME) SOURCE [CASE...].

Without CASE files it runs once, on standard input. With them it forks for each, so that every
case starts from the same clean state, and ends each answer with a NUL. A function's answer goes
to descriptor 3. It imports little, since its start counts towards the solution's time.
"""

from __future__ import annotations

import gc
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, TracebackType

FUNCTION_ANSWERS = 3
FRAMES_SHOWN = 6
OFTEN_IMPORTED = ("collections", "copy", "functools", "heapq", "itertools", "math")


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


def load(code: CodeType, name: str) -> dict[str, object]:
    module = sys.modules[name] = type(sys)(name)
    module.__file__ = code.co_filename
    exec(code, vars(module))  # noqa: S102
    return vars(module)


def run(code: CodeType, function: str) -> None:
    sys.argv = [code.co_filename]
    if not function:
        load(code, "__main__")
        return
    arguments = eval(sys.stdin.read())  # A list of numbers, written by the judge.
    solution = load(code, "solution").get(function)
    if not callable(solution):
        sys.exit(f"the file has no function `{function}` at its top level")
    answer = solution(*arguments)
    if isinstance(answer, float) and answer.is_integer():
        answer = int(answer)
    os.write(FUNCTION_ANSWERS, f"{repr(answer) if isinstance(answer, str) else answer}\n".encode())


def fork_for_each(cases: list[str], answers: int) -> None:
    """Returns in each child, with its case as standard input. The parent exits."""
    for name in OFTEN_IMPORTED:
        __import__(name)
    gc.freeze()  # Or each child's first collection would copy most of the parent's memory.
    for case in cases:
        if os.fork() == 0:
            os.dup2(os.open(case, os.O_RDONLY), 0)
            return
        if os.wait()[1] != 0:
            sys.exit(1)
        os.write(answers, b"\0")
    sys.exit(0)


def main() -> None:
    mode, path, *cases = sys.argv[1:]
    function = mode.partition("=")[2]
    sys.excepthook = show_error
    with open(path, encoding="utf-8") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    if mode == "check":
        return
    sys.setrecursionlimit(1_100_000)
    if cases:
        fork_for_each(cases, FUNCTION_ANSWERS if function else 1)
    run(code, function)
    threading = sys.modules.get("threading")
    if cases and (threading is None or threading.active_count() == 1):
        sys.stdout.flush()
        os._exit(0)  # Tidying the interpreter up would take longer than the case did.


main()
