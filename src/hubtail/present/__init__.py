"""Results as terminal text, figures and HTML. Nothing here decides anything."""

import os
from importlib.util import find_spec

# A notebook hands its backend to every program that it starts. If that module is not installed
# here, Matplotlib refuses to be imported at all.
_backend = os.environ.get("MPLBACKEND", "")
if _backend.startswith("module://") and not find_spec(_backend[len("module://") :].split(".")[0]):
    del os.environ["MPLBACKEND"]
