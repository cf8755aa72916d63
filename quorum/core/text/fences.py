"""Tell the fenced blocks of a Markdown text from the rest."""

_MATHEMATICS = ("math", "latex", "tex")
_NO_LANGUAGE = ("", "text", "txt", "plain", "plaintext")


def outside_code(text: str) -> list[tuple[int, str]]:
    """Each line with its number, from 1, apart from blank lines, fences and the code between fences."""
    return [(number, line) for number, line, language in _lines(text) if language is None]


def in_plain_blocks(text: str) -> list[tuple[int, str]]:
    """The lines of the blocks that name no language, where working is as likely as code."""
    return [(number, line) for number, line, language in _lines(text) if language in _NO_LANGUAGE]


def holds_code(text: str) -> bool:
    """Whether `outside_code` leaves out more than fences."""
    return any(language is not None for _, _, language in _lines(text))


def _lines(text: str) -> list[tuple[int, str, str | None]]:
    """All but blank lines and fences: the number, the line, and its language if it is code."""
    lines = text.replace("\N{NO-BREAK SPACE}", " ").splitlines()  # Pasted text is full of them.
    fences, code = _fences_and_code(lines) if "```" in text or "~~~" in text else (set(), {})
    return [
        (at + 1, line, code.get(at)) for at, line in enumerate(lines) if line.strip() and at not in fences
    ]


def _fences_and_code(lines: list[str]) -> tuple[set[int], dict[int, str]]:
    from markdown_it import MarkdownIt

    # With these rules off, a fence counts however far it is indented, and straight after an HTML tag.
    parser = MarkdownIt().disable(["code", "html_block", "inline"])
    written = [at for at, line in enumerate(lines) if line.strip()]
    fences: set[int] = set()
    code: dict[int, str] = {}
    for block in parser.parse("\n".join([*lines, ""])):
        if block.type != "fence" or not block.map:
            continue
        first, last = block.map[0], block.map[1] - 1
        language = block.info.strip(" {.}").lower().partition(" ")[0]
        is_whole_text = (first, last) == (written[0], written[-1])  # as when it was copied from a chat
        if last - first == block.content.count("\n"):  # never closed, so it must not hide all that follows
            fences.add(first)
            continue
        fences.update((first, last))
        if language not in _MATHEMATICS and not (is_whole_text and language in _NO_LANGUAGE):
            code |= dict.fromkeys(range(first + 1, last), language)
    return fences, code
