"""Shows the framework's self-contained pages in a notebook."""

import html
import os
from pathlib import Path


def frame(page: str, title: str, height: int) -> str:
    """Return HTML that shows a page in a sandboxed frame.

    Each frame is a document of its own, so several pages can share a notebook.
    """
    return (
        f'<iframe srcdoc="{html.escape(page)}" title="{html.escape(title)}" '
        f'sandbox="allow-scripts allow-downloads" '
        f'style="width: 100%; height: {height}px; border: 0"></iframe>'
    )


class Page:
    """A result that has a web page."""

    html: str

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the page to a file. The page needs no other file, and no network."""
        Path(path).write_text(self.html, encoding="utf-8")

    def _repr_html_(self) -> str:
        return frame(self.html, type(self).__name__, 620)
