"""A class of leave-one-out EM, which is in `consensus.em`, under its published name."""

from pkgutil import resolve_name

Class = resolve_name("idcifs_ref.consensus.em:ClassCounts")
