"""The script that starts a sandbox's interpreter: it loads this folder as a package of its own."""

import importlib
import json
import sys
from pathlib import Path
from types import ModuleType

if __name__ == "__main__":
    package = sys.modules["quorum_guest"] = ModuleType("quorum_guest")
    package.__path__ = [str(Path(__file__).parent)]
    config = json.loads(sys.argv.pop())
    importlib.import_module(f"quorum_guest.{config['mode']}").main(config)
