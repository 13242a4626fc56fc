import json
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from random import Random

import pytest

from idcifs_ref import InputError
from idcifs_ref.steering import resume
from idcifs_ref.steering.server import MAX_REQUEST, Server


@pytest.fixture
def server(serving, small):
    return serving(small)


def request(server, name, body=None, token=None, **headers):
    connection = HTTPConnection(*server.server_address)
    path = f"/{server.token if token is None else token}/{name}"
    connection.request("GET" if body is None else "POST", path, body, headers)
    with connection.getresponse() as response:
        return response.status, response.read().decode()


def test_it_listens_on_loopback_only(server):
    assert server.server_address[0] == "127.0.0.1"


def test_a_port_that_is_taken_is_named(server, small):
    with pytest.raises(InputError, match=f"port {server.server_port}"):
        Server(small, server.server_port)


def test_a_command_changes_the_run_and_the_screen(server):
    assert request(server, "command", '["1", "accept", "apple"]') == (200, "[2,null]")
    assert json.loads(request(server, "screen")[1])["accepted"] == ["apple"]
    assert json.loads(request(server, "document?q=a0")[1])["pieces"] == ["", "apple", " pear"]


@pytest.mark.parametrize("body", [None, '["1", "next"]'])
@pytest.mark.parametrize(
    "stranger",
    [{"token": ""}, {"token": "x" * 32}, {"Host": "other.test"}, {"Origin": "http://other.test"}],
)
def test_another_site_can_neither_read_nor_change_the_run(server, small, stranger, body):
    status, text = request(server, "screen", body, **stranger)
    assert status == 403 and "apple" not in text and len(small.state.log) == 1


def test_of_many_tabs_at_one_revision_only_one_is_obeyed(server, small):
    with ThreadPoolExecutor(6) as pool:
        replies = pool.map(lambda _: request(server, "command", '["1", "next"]')[0], range(6))
    assert sorted(replies) == [200] + [409] * 5
    assert len(resume(small.path, small.documents).state.snapshots) == 2


@pytest.mark.parametrize(
    ("name", "status"),
    [("", 200), ("app.js", 200), ("log.csv", 200), ("../server.py", 404), ("document", 400)],
)
def test_only_the_page_and_its_data_are_served(server, name, status):
    assert request(server, name)[0] == status


def test_a_request_past_the_limit_is_refused_unread(server):
    assert request(server, "command", "", **{"Content-Length": str(MAX_REQUEST + 1)})[0] == 413


def test_the_page_cannot_have_a_file_written(server):
    assert request(server, "command", '["1", "export"]')[0] == 400


def test_a_garbled_request_gets_an_answer(server):
    random, statuses = Random(0), set()
    for _ in range(60):
        body = bytearray(b'["1", "move", "a0", "1"]')
        body[random.randrange(len(body))] = random.choice(b'[]{}",1 a\xff\0')
        statuses.add(request(server, "command", bytes(body))[0])
    assert {400} <= statuses <= {200, 400, 409}


def test_an_old_address_gets_a_sentence_for_the_person_who_reloads_it(server):
    assert request(server, "", token="old")[1].startswith("Open the address")
