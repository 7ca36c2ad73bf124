import secrets

import pytest

from gridwork import errors
from gridwork.client import Client
from gridwork.v1 import dictionary_pb2 as pb
from gridwork.v1.tasks_pb2 import Task
from tests.dictionary.calls import add, import_request, look_up, match, texts


@pytest.fixture
def name(client):
    made = pb.Dictionary(name=f"dictionaries/{secrets.token_hex(4)}", language="nb")
    assert client.dictionary.CreateDictionary(pb.CreateDictionaryRequest(dictionary=made)) == made
    yield made.name
    client.dictionary.DeleteDictionary(pb.DeleteDictionaryRequest(name=made.name))


def test_a_word_added_through_one_replica_is_found_through_the_others(deployment, name):
    servers = deployment.of("dictionary") if hasattr(deployment, "of") else [deployment] * 2
    scope = pb.WordScope(dictionaries=[name])
    with Client(servers[0].address) as one, Client(servers[1].address) as other:
        for added in (["hval"], ["hval", "hvem"]):
            add(one.dictionary, "ord", added[-1], dictionary=name)
            assert texts(match(other.dictionary, "hv..", scope)) == added
            assert texts(look_up(other.dictionary, "ORD", scope, length=4)) == added


def test_an_import_runs_as_a_job_and_a_failed_one_changes_nothing(client, name):
    scope = pb.WordScope(dictionaries=[name])
    listed = "".join(f"ord{n};50\n" for n in range(30_000))
    with pytest.raises(errors.InvalidInputError, match=r"^words\.txt:30001: the score"):
        client.run(Task(import_words=import_request(listed + "siste;x\n", dictionary=name)))
    assert texts(match(client.dictionary, "ord1.", scope)) == []
    result = client.run(Task(import_words=import_request(listed, dictionary=name)))
    assert result.import_words.imported_count == 30_000
    assert texts(match(client.dictionary, "ord1.", scope)) == [f"ord1{n}" for n in range(10)]


def test_bad_requests_name_their_field(client):
    with pytest.raises(errors.InvalidInputError, match=r"^words\[1\]: '--' has no letters"):
        add(client.dictionary, "key", "fine", "--")
    with pytest.raises(errors.NotFoundError, match="dictionaries/nowhere"):
        match(client.dictionary, "...", pb.WordScope(dictionaries=["dictionaries/nowhere"]))


def test_the_commands_work_against_a_server(deployment, name, gridwork, tmp_path):
    (tmp_path / "clues.csv").write_text("dyr,katt\ndyr,ku\n")
    own = ("--name", name, "--server", deployment.address)
    assert "Imported 2 words" in gridwork("dictionary", "import", "clues.csv", *own).stderr
    search = ("--in", name, "--server", deployment.address)
    assert gridwork("lookup", "dyr", "4", *search).stdout == "katt\n"
    assert gridwork("match", "k.", *search).stdout == "ku\n"
    assert gridwork("anagram", "takt", *search).stdout == "katt\n"
    assert gridwork("dictionary", "export", "--format", "list", *own).stdout == "katt;50\nku;50\n"
