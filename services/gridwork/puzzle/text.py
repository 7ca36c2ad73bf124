"""Rich text: building it, and reading it as plain text."""

from collections.abc import Iterable

from gridwork.v1.text_pb2 import RichText, Span


def rich_text(text: str) -> RichText:
    """Literal text, with no styles."""
    return RichText(spans=[Span(text=text)] if text else [])


def plain_text(text: RichText) -> str:
    """The words without their styles. A picture gives its description."""
    return spans_text(text.spans)


def spans_text(spans: Iterable[Span]) -> str:
    return "".join([span.text or spans_text(span.children) for span in spans])
