"""The Markdown of lessons and games, in which nothing can act or load."""

import functools
import re

RULES = ["emphasis", "backticks", "list", "blockquote", "escape", "entity", "newline"]


def with_quotations_parted(markdown: str) -> str:
    """Markdown would run a quotation, whose it is and the next line into one paragraph."""
    parted = re.sub(r"(?m)^ *> *[—–-]+ *", ">\n> — ", markdown)
    return re.sub(r"(?m)^( *>.*)\n(?! *>)", r"\1\n\n", parted)


@functools.lru_cache(maxsize=1024)
def as_html(markdown: str) -> str:
    """Emphasis, code, lists and quotations are kept. Markup, links and pictures stay text."""
    from markdown_it import MarkdownIt

    return str(MarkdownIt("zero").enable(RULES).render(with_quotations_parted(markdown)))
