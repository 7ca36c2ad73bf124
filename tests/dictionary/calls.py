from gridwork.v1 import dictionary_pb2 as pb

OWN = pb.WordScope(dictionaries=["dictionaries/default"])


def texts(page):
    return [word.text for word in page.words]


def import_request(content, filename="words.txt", dictionary="", **options):
    content = content.encode() if isinstance(content, str) else content
    document = {"content": content, "filename": filename, **options}
    return pb.ImportWordsRequest(documents=[document], dictionary=dictionary)


def load(service, content, *arguments, **options):
    return service.ImportWords(import_request(content, *arguments, **options))


def add(service, keyword, *words, dictionary="", score=None):
    added = [pb.Word(text=word, keyword=keyword, score=score) for word in words]
    return service.AddWords(pb.AddWordsRequest(dictionary=dictionary, words=added)).added_count


def look_up(service, keyword, scope=OWN, **options):
    return service.LookUpWords(pb.LookUpWordsRequest(keyword=keyword, scope=scope, **options))


def match(service, pattern, scope=OWN, **options):
    return service.MatchWords(pb.MatchWordsRequest(pattern=pattern, scope=scope, **options))


def exported(service, file_format=""):
    pieces = list(service.ExportWords(pb.ExportWordsRequest(format=file_format)))
    return b"".join(piece.data for piece in pieces).decode(), list(pieces[0].warnings)
