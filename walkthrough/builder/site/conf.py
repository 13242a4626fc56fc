"""Sphinx's settings for the site. Its pages load nothing from any other site."""

from typing import Any

from docutils.nodes import SkipNode
from latex2mathml.converter import convert

project = html_title = "idcifs_ref"
root_doc = "README"
extensions = ["myst_parser"]
myst_enable_extensions = ["attrs_inline"]
myst_fence_as_directive = ["math"]
myst_heading_anchors = 6
highlight_language = "text"
smartquotes = False  # They would turn an option's -- into a dash.

html_theme = "furo"
html_static_path = ["static"]
html_css_files = ["site.css"]
html_math_renderer = "mathml"
html_copy_source = html_show_copyright = html_use_index = False


def _inline_formula(writer: Any, node: Any) -> None:
    writer.body.append(convert(node.astext()))
    raise SkipNode


def _formula(writer: Any, node: Any) -> None:
    mathml = convert(node.astext().strip(), display="block")
    writer.body.append(f'<div class="math" tabindex="0">{mathml}</div>')
    raise SkipNode


def setup(app: Any) -> None:
    """Write formulas as MathML, which browsers draw without a script."""
    app.add_html_math_renderer("mathml", (_inline_formula, None), (_formula, None))
