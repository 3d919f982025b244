"""Makes a program at a git revision import that revision's packages, where an editable install points at today's."""
import os
import sys
from importlib.machinery import PathFinder
from importlib.util import spec_from_file_location

ROOT, CHECKOUT = os.environ["ARENA_WORKING_TREE"], os.environ["ARENA_CHECKOUT"]
NOT_OF_A_REVISION = {os.pardir, ".git", "site-packages", "dist-packages", "node_modules"}


def at_revision(path):
    real = os.path.realpath(path)
    steps = os.path.relpath(real, ROOT).split(os.sep)
    is_python = (real + os.sep).startswith(os.path.join(os.path.realpath(sys.base_prefix), "lib", ""))
    return path if is_python or NOT_OF_A_REVISION.intersection(steps) else os.path.join(CHECKOUT, *steps)


class RevisionFinder:
    """An install may bring a finder of its own, which does not go by sys.path."""

    @classmethod
    def find_spec(cls, name, path=None, target=None):
        others = (each for each in sys.meta_path if each is not cls and hasattr(each, "find_spec"))
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        if not (spec and spec.has_location) or at_revision(spec.origin) == spec.origin:
            return spec
        if not os.path.exists(at_revision(spec.origin)):
            raise ImportError(f'"{name}" is installed from {spec.origin}, which this revision does not have')
        return spec_from_file_location(name, at_revision(spec.origin))


here = os.path.dirname(__file__)
sys.path[:] = [at_revision(entry) if os.path.isdir(entry) else entry for entry in sys.path if entry != here]
sys.meta_path.insert(0, RevisionFinder)

# This file hides the one that the system may have.
hidden = PathFinder.find_spec("sitecustomize")
if hidden:
    exec(hidden.loader.get_code("sitecustomize"), {"__name__": "sitecustomize", "__file__": hidden.origin})
