"""The typed API's check of a logic answer."""

from gridwork.checking.logic.frame import Frame
from gridwork.checking.logic.genre import Rule
from gridwork.checking.logic.judging import judge
from gridwork.checking.logic.reading import read_board
from gridwork.checking.logic.tags import fill_tags
from gridwork.checking.messages import Message, translate
from gridwork.v1 import checking_pb2 as pb
from gridwork.v1.logic_pb2 import Marks


def rule_text(frame: Frame, rule: Rule, language: str) -> str:
    return fill_tags(translate(rule.text, language, frame.genre.locales), frame.variables)


def check_by_rules(
    frame: Frame, clues: Marks, answer: Marks, request: pb.CheckRequest, *, lenient: bool
) -> pb.CheckResponse:
    board, language = read_board(frame, clues, answer, lenient=lenient), request.language
    broken, unmet = judge(board, finished=request.finished)
    if not broken and not unmet:
        return pb.CheckResponse(
            verdict=pb.VERDICT_RIGHT, message=translate(Message.RIGHT, language)
        )
    response = pb.CheckResponse(verdict=pb.VERDICT_WRONG if broken else pb.VERDICT_INCOMPLETE)
    for rule, spots in broken:
        places = sorted(
            map(board.grid.place, spots), key=lambda p: (p.kind, p.row, p.column, p.side)
        )
        response.violations.add(
            code=rule.code,
            message=rule_text(frame, rule, language),
            elements=[place.element() for place in places],
        )
    for rule in unmet:
        response.unmet_rules.add(code=rule.code, message=rule_text(frame, rule, language))
    incomplete = translate(Message.INCOMPLETE, language)
    response.message = response.violations[0].message if broken else incomplete
    return response
