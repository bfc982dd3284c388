"""Runs methods for the bridge, which starts this. It ends when the bridge does."""

import os
import sys

# Nothing is written beside loshu's own files, and a method cannot import one by mistake.
as_found = sys.dont_write_bytecode
sys.dont_write_bytecode = True
here = os.path.dirname(os.path.realpath(__file__))
sys.path.insert(0, here)
from loshu_bridge import SourceFinder, files, serve  # noqa: E402

sys.path[:] = [folder for folder in sys.path if folder != here]
sys.dont_write_bytecode = as_found
files.import_from_source()
if __name__ == "__main__":
    serve()
else:  # multiprocessing runs this again in a child that it spawns
    sys.meta_path.append(SourceFinder())
    files.watch(is_child=True)
