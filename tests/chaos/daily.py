"""A daily app's doings, and the proof that no event is lost and no day's puzzle is doubled."""

import contextlib
import time

from gridwork import errors
from gridwork.v1 import library_pb2 as pb
from gridwork.v1.webhooks_pb2 import CreateWebhookRequest
from tests.support.puzzles import RIGHT, crossword
from tests.support.waiting import eventually, zone_at_noon

DAYS = 3
SETTINGS = {"webhook_networks": "127.0.0.1", "webhook_retry_seconds": 0.05}


class DailyApp:
    def __init__(self, client, receiver):
        self._library, self._receiver = client.library, receiver
        self._events = set()
        receiver.answer = self._refuse_each_fifth_event_once
        request = CreateWebhookRequest(webhook={"url": receiver.url})
        self._secret = client.webhooks.CreateWebhook(request).secret
        self._feeds, self._puzzles, self._submissions = [], [], []
        self._store("played", time.time())

    def stir(self):
        """Leaves events and orders on their way, and a puzzle to come out during the fault."""
        name = f"feed{len(self._feeds)}"
        self._feeds.append(name)
        self._store(name, time.time() + 2)
        series = {"name": f"series/{name}", "time_zone": zone_at_noon(), "days_ahead": DAYS - 1}
        series["feed"] = [{"genre": "sudoku_classic", "width": 4, "height": 4}]
        self._library.UpdateSeries(pb.UpdateSeriesRequest(series=series))
        for number in range(10):
            seat = {"puzzle": "puzzles/played", "player": f"{name}-{number}", "progress": RIGHT}
            self._submissions.append(
                self._library.SubmitAnswer(pb.SubmitAnswerRequest(**seat)).name
            )

    def verify(self, jobs, batch, seconds):
        """Returns how many events there had to be."""
        for name in self._feeds:
            eventually(lambda name=name: len(self._puzzles_of(name)) >= DAYS, seconds)
        todays = [self._puzzles_of(name)[0].name for name in self._feeds]
        expected = {"job.ended": jobs, "batch.ended": [batch]}
        expected |= {"puzzle.published": self._puzzles + todays}
        expected["submission.created"] = self._submissions
        for kind, names in expected.items():
            eventually(lambda k=kind, n=names: set(n) <= set(self._heard(k)), seconds)
            # A repeat keeps its id, so each thing is heard of under one.
            assert all(self._heard(kind).count(name) == 1 for name in names), kind
        for name in self._feeds:
            times = [each.publish_time.seconds for each in self._puzzles_of(name)]
            assert [round((at - times[0]) / 86_400) for at in times] == list(range(DAYS)), name
        board = self._library.GetLeaderboard(pb.GetLeaderboardRequest(puzzle="puzzles/played"))
        assert board.player_count == len(self._submissions)
        return sum(map(len, expected.values()))

    def _refuse_each_fifth_event_once(self, event):
        is_new = event not in self._events
        self._events.add(event)
        return 503 if is_new and len(self._events) % 5 == 0 else 204

    def _heard(self, kind):
        return [data["name"] for data in self._receiver.events(self._secret, kind).values()]

    def _puzzles_of(self, series):
        request = pb.ListPuzzlesRequest(series=series, order_by="publish_time")
        return self._library.ListPuzzles(request).stored_puzzles

    def _store(self, name, at):
        stored = {"name": f"puzzles/{name}", "puzzle": crossword()}
        request = pb.CreatePuzzleRequest(
            stored_puzzle=stored | {"publish_time": {"seconds": int(at)}}
        )
        self._puzzles.append(stored["name"])

        def is_stored():
            # The client does not repeat this call, and the last fault may not be over.
            with contextlib.suppress(errors.UnavailableError):
                with contextlib.suppress(errors.AlreadyExistsError):
                    self._library.CreatePuzzle(request)
                return True

        eventually(is_stored)
