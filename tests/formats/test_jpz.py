from lxml import etree

from gridwork.puzzle.text import plain_text
from tests.formats.trips import MINI, read, written


def with_completion(message):
    settings = f"<applet-settings><completion>{message}</completion></applet-settings>"
    return written(MINI, "jpz").decode().replace("<rectangular-", settings + "<rectangular-")


def test_the_stock_completion_message_is_no_part_of_the_puzzle():
    assert read(with_completion("Congratulations! The puzzle is solved correctly.")) == read(MINI)
    assert plain_text(read(with_completion("Well done")).metadata.explanation) == "Well done"


def test_a_styled_completion_message_is_written_with_no_elements():
    content = written(with_completion("<b>Well</b><br/>done, x &lt; y"), "jpz", strict=True)
    assert [len(found) for found in etree.fromstring(content).iter("{*}completion")] == [0]
