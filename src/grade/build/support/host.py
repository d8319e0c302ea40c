"""Runs a Python solution in a fork for each run; process/host.rs has the protocol.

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


def serve() -> None:
    """Returns only if it has a doubt."""
    for name in set(sys.argv[1].split()) & getattr(sys, "stdlib_module_names", set()):
        __import__(name)
    del sys.argv[:2]
    sys.path[0] = os.path.dirname(os.path.abspath(sys.argv[0]))
    with open(sys.argv[0], "rb") as script:
        code = compile(script.read(), os.path.abspath(sys.argv[0]), "exec")
    gc.freeze()
    while length := os.read(0, 1):
        keyboard, keys = os.pipe()
        os.write(keys, os.read(0, length[0]))
        os.close(keys)
        if os.fork() == 0:
            os.dup2(keyboard, 0)
            os._exit(run(code))
        os.close(keyboard)
        status = os.waitstatus_to_exitcode(os.wait()[1])
        try:
            os.waitpid(-1, os.WNOHANG)
            return  # The run left a process behind, which only the grader can end.
        except ChildProcessError:
            os.write(1, b"\0scacco %d\n" % status)


serve()
