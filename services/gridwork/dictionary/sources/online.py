"""Keywords looked up at gratiskryssord.no, or at a site with the same pages."""

import http.client
import re
import threading
import time
import urllib.error
import urllib.request
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote, urljoin, urlsplit
from urllib.robotparser import RobotFileParser

from lxml import etree, html

from gridwork.errors import UnavailableError
from gridwork.formats.decoding import decode_text
from gridwork.limits import MIB

_AGENT = "Gridwork"
_MAX_PAGE_BYTES = 2 * MIB
_MAX_REDIRECTS = 3
_MAX_CRAWL_DELAY_SECONDS = 30
_ROBOTS_SECONDS = 24 * 3600
_NEXT_LINK = re.compile(r"setNextLink\('([^']+)'\)")


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """A redirect must pass the same checks as any other address."""

    def redirect_request(self, *_: Any) -> None:
        return None


@dataclass
class OnlineSource:
    base_url: str
    seconds_between_requests: float = 1
    timeout_seconds: float = 10
    max_pages: int = 20
    _robots: tuple[RobotFileParser, float] | None = None
    _last_request_at: float = float("-inf")
    _one_at_a_time: threading.Lock = field(default_factory=threading.Lock)

    def words_for(self, keyword: str) -> tuple[list[str], bool]:
        """The words, and whether that is all of them. Any failure raises UnavailableError."""
        # A keyword of dots alone would be a step up the path.
        name = quote(keyword, safe="") if keyword.strip(".") else keyword.replace(".", "%2E")
        url: str | None = f"{self.base_url.rstrip('/')}/{name}"
        words: dict[str, None] = {}
        visited: set[str] = set()
        with self._one_at_a_time:
            while url and url not in visited:
                if len(visited) == self.max_pages:
                    return list(words), False
                page = self._page(url, may_be_missing=not visited)
                visited.add(url)
                found, link = _words_and_next_link(page)
                if len(visited) > 1 and not found:
                    raise UnavailableError(f"{url} should have more words, but has none")
                words.update(dict.fromkeys(found))
                url = link and urljoin(url, quote(link, safe="/?&=%:"))
        return list(words), True

    def _page(self, url: str, *, may_be_missing: bool) -> str:
        for _ in range(_MAX_REDIRECTS + 1):
            if urlsplit(url)[:2] != urlsplit(self.base_url)[:2]:
                raise UnavailableError(f"the site led to another, {url[:200]}")
            if not self._rules().can_fetch(_AGENT, url):
                raise UnavailableError(f"the site's robots.txt does not allow {url}")
            status, location, text = self._get(url)
            if status == 200:
                return text
            if status == 404 and may_be_missing:
                return ""
            if not (300 <= status < 400 and location):
                raise UnavailableError(f"{url} answered with status {status}")
            url = urljoin(url, location)
        raise UnavailableError(f"{url} redirects too often")

    def _rules(self) -> RobotFileParser:
        if self._robots is None or time.monotonic() > self._robots[1]:
            status, _, text = self._get(urljoin(self.base_url, "/robots.txt"))
            # A site with no robots.txt allows everything. One that cannot say allows nothing.
            if status not in (200, 404, 410):
                raise UnavailableError(f"the site's robots.txt answered with status {status}")
            rules = RobotFileParser()
            rules.parse(text.splitlines())
            self._robots = (rules, time.monotonic() + _ROBOTS_SECONDS)
        return self._robots[0]

    def _get(self, url: str) -> tuple[int, str, str]:
        crawl_delay = float(self._robots[0].crawl_delay(_AGENT) or 0) if self._robots else 0
        if crawl_delay > _MAX_CRAWL_DELAY_SECONDS:
            raise UnavailableError(f"the site asks for {crawl_delay:g} s between requests")
        gap = max(self.seconds_between_requests, crawl_delay)
        time.sleep(max(0.0, self._last_request_at + gap - time.monotonic()))
        request = urllib.request.Request(url, headers={"User-Agent": _AGENT})
        deadline = time.monotonic() + self.timeout_seconds
        try:
            opener = urllib.request.build_opener(_NoRedirects)
            with opener.open(request, timeout=self.timeout_seconds) as response:
                body = b""
                while piece := response.read1(MIB // 16):
                    body += piece
                    if len(body) > _MAX_PAGE_BYTES or time.monotonic() > deadline:
                        raise UnavailableError(f"{url} is too large, or too slow")
                if response.length:
                    raise UnavailableError(f"{url} was cut short")
                return response.status, "", decode_text(body)
        except urllib.error.HTTPError as error:
            with error:
                return error.code, error.headers.get("Location", ""), ""
        except (OSError, ValueError, http.client.HTTPException) as error:
            raise UnavailableError(f"{url} did not answer: {error}") from None
        finally:
            self._last_request_at = time.monotonic()


def _words_and_next_link(page: str) -> tuple[list[str], str | None]:
    try:
        root = html.document_fromstring(page.encode(), html.HTMLParser(encoding="utf-8"))
    except etree.ParserError:
        return [], None
    texts = (link.text_content().strip() for link in root.iterfind(".//article//section/ul/li/a"))
    scripts = " ".join(item.get("ng-init", "") for item in root.iterfind(".//article//li"))
    links = _NEXT_LINK.findall(scripts)
    return [text for text in texts if text and " " not in text], links[-1] if links else None
