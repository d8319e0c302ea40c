"""Does what `python -m` does. The arguments are two folders to search, the module, and its own."""

import runpy
import sys

sys.path[:1] = sys.argv[1:3]
module: str = sys.argv[3]
del sys.argv[1:4]
runpy.run_module(module, run_name="__main__", alter_sys=True)
