"""The slides' experiment, which is in `experiments.constraints`, under its published name."""

from pkgutil import resolve_name

reproduce_constraints = resolve_name("idcifs_ref.experiments.constraints:reproduce_constraints")
