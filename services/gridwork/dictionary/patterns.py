"""Words by their pattern or their letters."""

from collections.abc import Callable, Sequence

from gridwork.dictionary.catalogue import in_scope
from gridwork.dictionary.index import Index, current_versions
from gridwork.dictionary.queries import checked_pattern, position_in
from gridwork.dictionary.shelf import Numbers, Shelf
from gridwork.dictionary.store import Store
from gridwork.runtime.paging import page_of, token_for
from gridwork.v1 import dictionary_pb2 as pb


def match_words(store: Store, index: Index, app: str, request: pb.MatchWordsRequest) -> pb.WordPage:
    pattern = checked_pattern(request.pattern, "pattern")
    return _page(store, index, app, request, pattern, Shelf.matching)


def find_anagrams(
    store: Store, index: Index, app: str, request: pb.FindAnagramsRequest
) -> pb.WordPage:
    letters = checked_pattern(request.letters, "letters")
    return _page(store, index, app, request, letters, Shelf.anagrams)


def _page(
    store: Store,
    index: Index,
    app: str,
    request: pb.MatchWordsRequest | pb.FindAnagramsRequest,
    letters: Sequence[str],
    search: Callable[[Shelf, Sequence[str]], Numbers],
) -> pb.WordPage:
    page = page_of(request)
    with store.database.read() as connection:
        dictionaries = in_scope(connection, app, request.scope)
        versions = current_versions(connection, dictionaries, len(letters))
    result = pb.WordPage()
    # A token counts the hits that earlier pages have passed, repeats included.
    start, passed, room = position_in(page), 0, page.size
    earlier: set[str] = set()
    for dictionary, version in zip(dictionaries, versions, strict=True):
        shelf = index.shelf(dictionary, len(letters), version)
        if shelf is None:
            continue
        hits, name, words = search(shelf, letters), dictionary.name, shelf.words
        for at in range(max(0, start - passed), len(hits), page.size + 1):
            rows = hits[at : at + page.size + 1]
            facts = zip(
                rows.tolist(),
                shelf.scores[rows].tolist(),
                shelf.origin_of[rows].tolist(),
                strict=True,
            )
            for position, (row, score, origin) in enumerate(facts, passed + at):
                if earlier and words[row].casefold() in earlier:
                    continue
                if not room:
                    result.next_page_token = token_for(str(position))
                    return result
                room -= 1
                source, curated = shelf.origins[origin]
                result.words.add(
                    text=words[row], score=score, source=source, curated=curated, dictionary=name
                )
        passed += len(hits)
        if dictionary is not dictionaries[-1]:
            earlier.update(words[row].casefold() for row in hits.tolist())
    return result
