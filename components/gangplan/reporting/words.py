"""Small pieces of text that every printer needs."""


def harmless(text: str) -> str:
    """With control characters spelt out, so that a name in the input cannot drive the terminal or forge a line."""
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else each.encode("unicode_escape").decode() for each in text)
