"""Prints a line for each public item, member and trait implementation in rustdoc's pages of one crate.

It reads the HTML, since rustdoc's JSON needs a nightly compiler.
"""

import html
import re
import sys
from collections.abc import Iterator
from pathlib import Path

HEADER = re.compile(
    r'<section id="([^"]*)"(?:(?!<section).)*?<h[34] class="code-header">(.*?)</h[34]>', re.DOTALL
)
FIELD = re.compile(r'<span id="structfield\.[^"]*".*?<code>(.*?)</code>', re.DOTALL)
EXPORT = re.compile(r"<dt[^>]*><code>(pub use .*?)</code>", re.DOTALL)
DECLARATION = re.compile(r'<pre class="rust item-decl"><code>(.*?)</code></pre>', re.DOTALL)
DERIVED_ONLY = re.compile(r'id="(synthetic-implementations|blanket-implementations)"')


def plain(markup: str) -> str:
    markup = re.sub(r"<summary.*?</summary>|<a href=\"#\" class=\"tooltip\".*?</a>", "", markup)
    text = " ".join(html.unescape(re.sub(r"<[^>]*>", "", re.sub(r"</?div[^>]*>", " ", markup))).split())
    return text.replace("( ", "(").replace(", )", ")").removeprefix("pub ").rstrip(",")


def members(page: str) -> Iterator[str]:
    """What a type or trait has of its own, and then the traits that it has, without their members."""
    page = DERIVED_ONLY.split(page)[0]
    own, *others = re.split(
        r'<h2 id="(?=deref-methods|trait-implementations|foreign-impls|implementors)', page
    )
    yield from (plain(field) for field in FIELD.findall(own))
    yield from (plain(header) for name, header in HEADER.findall(own) if not name.startswith("impl"))
    for name, header in HEADER.findall("".join(others)):
        if name.startswith("impl") and "StructuralPartialEq" not in name:
            yield plain(header)


def lines(folder: Path) -> Iterator[str]:
    for file in folder.rglob("*.html"):
        page, module = file.read_text(encoding="utf-8"), file.relative_to(folder).parent.parts
        if file.name == "index.html" and "<title>Redirection" not in page:
            yield from (f"{'::'.join(module) or 'crate'}: {plain(line)}" for line in EXPORT.findall(page))
        elif declaration := DECLARATION.search(page):
            kind, name = file.stem.split(".")
            path, whole = "::".join([*module, name]), plain(declaration[1])
            is_open = " { .. }" if "private fields" in whole else ""
            head = whole.split(" {")[0] + is_open if kind in ("struct", "enum", "trait") else whole
            yield f"{path}: {head.replace('] pub ', '] ')}"
            yield from (f"{path}: {member}" for member in members(page))


if __name__ == "__main__":
    listed = sorted(set(lines(Path(sys.argv[1]))))
    if not listed:
        sys.exit(f"{sys.argv[1]}: no public item was found")
    print("\n".join(listed))
