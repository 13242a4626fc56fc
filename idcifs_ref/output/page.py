"""The frame that every self-contained HTML page shares."""

from html import escape

from idcifs_ref.output.text import printable

# Okabe and Ito's colours, which stay distinct with every common kind of colour blindness.
# Violet stands in for their black, which a dark page would hide.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#8c6bd1", "#999999")

STYLE = """
* { box-sizing: border-box; }
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2430; background: #fff;
       max-width: 72rem; margin: 0 auto; padding: 1rem 1.25rem 3rem; }
h1, h2, h3 { line-height: 1.2; }
h2 { margin-top: 2.2rem; padding-bottom: .3rem; border-bottom: 1px solid #d5dae1; }
a { color: #0b5fa5; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .7rem; text-align: left; border-bottom: 1px solid #e3e7ec; }
svg { max-width: 100%; height: auto; }
code, pre { font-family: ui-monospace, Menlo, Consolas, monospace; }
"""


def text(value: object) -> str:
    """Anything, as text that is safe in HTML and SVG, between tags or in a quoted attribute."""
    return escape(printable(str(value)))


def page(title: str, body: str, style: str = "") -> str:
    """A whole page round `body`, which is HTML already."""
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{text(title)}</title>\n<style>{STYLE}{style}</style>\n{body}\n</html>\n"
    )
