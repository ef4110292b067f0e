import asyncio
import json
import logging

import pytest

from daymarch_service.operations.logs import JsonFormatter
from tests.operations.support import METRICS_KEY, visitor

SECRET = "the-guide-lies"


@pytest.fixture
def lines(host, caplog):
    """Gives the lines that have been logged since it was last called."""
    caplog.set_level(logging.INFO, "daymarch_service")
    written = []
    handler = logging.Handler()
    handler.emit = lambda record: written.append(JsonFormatter().format(record))

    def take():
        host.portal.call(asyncio.sleep, 0.005)  # Its timers run in order, the log's first.
        taken, written[:] = [json.loads(line) for line in written], []
        return taken

    logging.root.addHandler(handler)
    yield take
    logging.root.removeHandler(handler)


def test_a_request_is_one_line_with_the_id_that_its_answer_has(host, lines):
    gm = host.new_campaign()
    lines()
    answer = gm.send("GET", f"timers/{SECRET}")
    (line,) = lines()
    assert line.pop("request_id") == answer.headers["X-Request-Id"]
    assert line.pop("time").endswith("+00:00")
    assert min(line.pop("ms"), line.pop("pid")) > 0
    assert line == {
        "level": "info",
        "logger": "daymarch_service.operations.observer",
        "message": "request",
        "method": "GET",
        "route": "/v1/campaigns/{campaign}/timers/{timer}",
        "status": 404,
        "address": "127.0.0.1",
        "campaign": gm.campaign,
        "code": "unknown_timer",
    }


def test_every_kind_of_answer_has_an_id_of_its_own(host, lines):
    preflight = {"Origin": "https://a.test", "Access-Control-Request-Method": "POST"}
    answers = [
        host.send("GET", "/nowhere"),
        host.send("GET", "/table/icon.svg"),
        host.send("OPTIONS", "/v1/me", headers=preflight),
        host.send("POST", "/v1/campaigns", content=bytes(2**20 + 1)),
    ]
    sent = [(answer.headers["X-Request-Id"], answer.status_code) for answer in answers]
    assert [(line["request_id"], line["status"]) for line in lines()] == sent
    assert len(dict(sent)) == 4


def test_a_proxys_id_is_kept_unless_it_is_odd_or_secret(host):
    def kept(id):
        answer = host.send("GET", "/healthz", headers={"X-Request-Id": id})
        return answer.headers["X-Request-Id"] == id

    assert all(map(kept, ["0f8fad5b-d9cb-469f-a165-70867728950e", "Root=1-5759e988", "a" * 128]))
    gm = host.new_campaign()
    ticket = gm.post("journal/stream/ticket")["ticket"]
    assert not any(map(kept, ["a" * 129, 'a" b', gm.token, ticket, host.token, METRICS_KEY]))


def test_health_checks_that_pass_are_not_logged(host, lines):
    host.get("/healthz")
    host.get("/readyz")
    assert lines() == []


def test_a_higher_level_leaves_out_requests_that_did_not_fail(host, lines, caplog):
    caplog.set_level(logging.WARNING, "daymarch_service")
    host.refused("GET", "/nowhere")
    assert lines() == []


def test_a_crash_is_a_problem_whose_id_leads_to_the_log(host, lines, monkeypatch):
    def crash(**fields):
        raise KeyError(SECRET)

    monkeypatch.setattr(host.app.state.service.engine, "new_campaign", crash)
    answer = visitor(host).send("POST", "/v1/campaigns", {"name": "Doomed"})
    assert (answer.status_code, answer.json()["code"]) == (500, "internal_error")
    (line,) = lines()
    assert (line["level"], line["request_id"]) == ("warning", answer.headers["X-Request-Id"])
    assert SECRET not in answer.text


def test_an_exception_is_logged_by_type_and_place_but_not_by_message(lines):
    try:
        try:
            int(SECRET)
        except ValueError as error:
            raise ExceptionGroup(SECRET, [OSError(28, SECRET)]) from error
    except ExceptionGroup:
        logging.getLogger("uvicorn.error").exception("Exception in ASGI application\n")
    (line,) = lines()
    assert [each["type"] for each in line["error"]] == [
        "ExceptionGroup",
        "ValueError",
        "OSError 28",
    ]
    assert "test_an_exception_is_logged" in line["error"][0]["stack"][0]
    assert SECRET not in json.dumps(line)


def test_what_a_library_quotes_is_left_out(lines):
    logging.getLogger("sqlalchemy.pool").error("Cannot reset %r", SECRET)
    logging.getLogger("asyncio").error(f"Task was lost\nfuture: <Task {SECRET}>")
    logging.getLogger("asyncio").error(f"Exception in callback send({SECRET})")
    assert [line["message"] for line in lines()] == [
        "Cannot reset %r",
        "Task was lost",
        "Exception in callback send",
    ]
