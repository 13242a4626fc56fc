"""Interactive document clustering using iterative class-based feature selection.

A reference implementation of Hu, Milios and Blustein (2010). The loose modules of this package
are the paper, and the folders are what is built on it.

>>> from idcifs_ref import cluster
>>> texts = ["red apples", "ripe apples", "fast trains", "slow trains"]
>>> cluster(texts, k=2, start_documents=[1, 3]).assignments
(0, 0, 1, 1)
"""

import sys

# This file has no syntax that an old Python lacks, so that it can say so itself.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.stderr.write("idcifs: Python 3.11 or later is needed, not " + sys.version.split()[0] + "\n")
    sys.exit(2)

from importlib import import_module
from typing import TYPE_CHECKING

from idcifs_ref.errors import InputError, InputWarning

__all__ = ["Documents", "InputError", "InputWarning", "Result", "cluster", "compare", "read_corpus"]
__version__ = "0.2.0"

if TYPE_CHECKING:
    from idcifs_ref.api.clustering import cluster
    from idcifs_ref.api.comparing import compare
    from idcifs_ref.api.result import Result
    from idcifs_ref.corpora.documents import Documents
    from idcifs_ref.corpora.read import read_corpus
else:

    def __getattr__(name):
        """Load the interface on first use, so that the paper's modules work without any folder."""
        homes = {"cluster": "api.clustering", "compare": "api.comparing", "Result": "api.result"}
        homes |= {"Documents": "corpora.documents", "read_corpus": "corpora.read"}
        if name not in homes:
            raise AttributeError("module 'idcifs_ref' has no attribute " + repr(name))
        return getattr(import_module("idcifs_ref." + homes[name]), name)
