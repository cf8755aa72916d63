import subprocess
import sys

FIRST_USE = """
import sys, threading
from concurrent.futures import ThreadPoolExecutor
from quorum.core.laws.kinds import kinds
from quorum.core.laws.library import all_laws

sys.setswitchinterval(1e-5)
together = threading.Barrier(4)

def load(_):
    together.wait()
    return kinds(), all_laws()

with ThreadPoolExecutor(4) as pool:
    loaded = list(pool.map(load, range(4)))
used = [kind for law in all_laws() for symbol in law.symbols for kind in symbol.kinds]
print(all(a is kinds() and b is all_laws() for a, b in loaded), all(k is kinds()[k.id] for k in used))
"""


def test_threads_that_load_the_library_together_share_one_copy():
    done = subprocess.run([sys.executable, "-c", FIRST_USE], capture_output=True, text=True, check=True)

    assert done.stdout.split() == ["True", "True"]
