"""Runs a Python solution again and again; process/host.rs has the protocol.

The arguments are the modules to load beforehand, the script, and the script's own.
"""

import atexit
import gc
import os
import sys
from types import CodeType, ModuleType


def run(code: CodeType) -> int:
    """Does what the interpreter does with a script, but for tidying its memory."""
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = code.co_filename
    status = 0
    try:
        exec(code, vars(main))  # noqa: S102
    except SystemExit as request:
        if isinstance(request.code, int):
            status = request.code & 255
        elif request.code is not None:
            print(request.code, file=sys.stderr)
            status = 1
    except BaseException as error:  # noqa: BLE001
        trace = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        status = 1
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    sys.stdout.flush()
    sys.stderr.flush()
    return status


def run_apart(code: CodeType) -> "int | None":
    """Gives the status, or None if it has a doubt."""
    if sys.platform == "win32":
        return run_and_forget(code)
    if os.fork() == 0:
        os._exit(run(code))
    status = os.waitstatus_to_exitcode(os.wait()[1])
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return status
    return None  # The run left a process behind, which only the grader can end.


def run_and_forget(code: CodeType) -> "int | None":
    """Where there is no fork: new streams for the run, and afterwards its modules are dropped."""
    modules, path, words, folder = dict(sys.modules), sys.path[:], sys.argv[:], os.getcwd()
    sys.stdin, sys.stdout, sys.stderr = (
        open(number, mode, encoding="utf-8", closefd=False)  # noqa: SIM115
        for number, mode in enumerate("rww")
    )
    status = run(code)
    has_threads = "threading" in sys.modules and sys.modules["threading"].active_count() > 1
    for name, module in list(sys.modules.items()):
        if (getattr(module, "__file__", None) or "").startswith(folder):
            del sys.modules[name]
    sys.modules.update(modules)
    sys.path[:], sys.argv = path, words
    gc.collect()
    return None if has_threads or os.getcwd() != folder else status


def serve() -> None:
    """Returns only if it has a doubt."""
    for name in set(sys.argv[1].split()) & getattr(sys, "stdlib_module_names", set()):
        __import__(name)
    del sys.argv[:2]
    sys.path[0] = os.path.dirname(os.path.abspath(sys.argv[0]))
    with open(sys.argv[0], "rb") as script:
        code = compile(script.read(), os.path.abspath(sys.argv[0]), "exec")
    gc.freeze()
    orders = os.dup(0)
    while length := os.read(orders, 1):
        keyboard, keys = os.pipe()
        os.write(keys, os.read(orders, length[0]))
        os.close(keys)
        os.dup2(keyboard, 0)
        os.close(keyboard)
        status = run_apart(code)
        if status is None:
            return
        os.write(1, b"\0scacco %d\n" % status)


serve()
