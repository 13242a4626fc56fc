"""The oracle: it finds where another implementation, in any language, first leaves the paper."""

from idcifs_ref.oracle.cases import vectors, write_vectors
from idcifs_ref.oracle.checker import check
from idcifs_ref.oracle.mistakes import catalogue
from idcifs_ref.oracle.report import Report
from idcifs_ref.oracle.selection import write_requests

__all__ = ["Report", "catalogue", "check", "vectors", "write_requests", "write_vectors"]
