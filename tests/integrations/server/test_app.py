import asyncio
import gzip
import threading

import pytest

pytest.importorskip("fastapi")

import httpx

import aforesaid
from aforesaid.integrations.server import create_app

TEXT = "Maria lost her keys."
JSON = {"Content-Type": "application/json"}

pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="module")
def resolver():
    return aforesaid.load()


def client_of(app):
    return httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost")


@pytest.fixture
def client(resolver):
    return client_of(create_app(resolver, max_bytes=10_000))


async def test_resolve_gives_the_librarys_result(client, resolver):
    options = {"scheme": "gum", "mentions": [(0, 5), (11, 14)]}
    response = await client.post("/resolve", json={"text": TEXT, **options})
    assert response.json() == resolver.resolve(TEXT, **options).to_dict()


@pytest.mark.parametrize(
    "turn",
    [["Ann", "Hi."], {"speaker": "Ann", "text": "Hi."}, {"role": "user", "name": "Ann", "content": "Hi."}],
)
async def test_turns_come_in_every_shape(client, turn):
    result = (await client.post("/resolve", json={"turns": [turn]})).json()
    assert (result["text"], result["turns"][0]["speaker"]) == ("Hi.", "Ann")


async def test_rewrite_takes_its_options(client):
    result = (await client.post("/rewrite", json={"text": TEXT, "min_score": 0})).json()
    assert (result["text"], len(result["edits"])) == ("Maria lost Maria's keys.", 1)
    body = {"turns": [["Ann", "I left."]], "speakers": True, "min_score": 0}
    assert (await client.post("/rewrite", json=body)).json()["text"] == "Ann left."


async def test_a_file_is_read_in_its_own_format_and_encoding(client):
    content = "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Zoë>Hi.".encode("utf-16")
    (result,) = (await client.post("/resolve/file?name=call.vtt", content=content)).json()
    assert (result["id"], result["text"], result["turns"][0]["speaker"]) == ("call", "Hi.", "Zoë")


@pytest.mark.parametrize(
    ("path", "content", "cause"),
    [
        ("/resolve", "{}", 'either "text" or "turns"'),
        ("/resolve", '{"text": "a", "turns": []}', 'either "text" or "turns"'),
        ("/resolve", '{"text": NaN}', "body.text"),
        ("/resolve", '{"text": "a', "not JSON: Unterminated string"),
        ("/resolve", '{"turns": ["Ann: Hi"]}', "a turn is not a string"),
        ("/rewrite?speakers=true", '{"text": "a"}', "'speakers' in the JSON body"),
        ("/resolve", '{"turns": [1]}', "item 1"),
        ("/resolve", '{"text": "a", "scheme": "x"}', "unknown scheme"),
        ("/rewrite", '{"text": "a", "speaker": true}', "body.speaker"),
        ("/rewrite", '{"text": "a", "min_score": 2}', "body.min_score"),
        ("/resolve/file", "%PDF-1.7", "a PDF file"),
        ("/resolve/file", gzip.compress(b"a", mtime=0), "unpack it"),
    ],
)
async def test_bad_input_is_refused_in_one_line(client, path, content, cause):
    response = await client.post(path, content=content, headers=JSON)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


async def test_a_file_in_a_form_is_not_taken_for_text(client):
    response = await client.post("/resolve/file", files={"file": ("note.txt", TEXT)})
    assert (response.status_code, "--data-binary" in response.json()["detail"]) == (422, True)


async def test_a_form_is_told_to_send_json(client):
    response = await client.post("/resolve", data={"text": TEXT})
    assert "Content-Type" in response.json()["detail"]


async def test_a_lone_surrogate_comes_back(client):
    response = await client.post("/resolve", content=r'{"text": "a \ud800"}', headers=JSON)
    assert response.json()["text"] == "a \ud800"


@pytest.mark.parametrize("path", ["/resolve", "/resolve/file"])
async def test_size_is_limited_even_if_no_length_is_stated(client, path):
    async def endless():
        while True:
            yield b" " * 1000

    for content in (b" " * 10_001, endless()):
        response = await client.post(path, content=content, headers=JSON)
        assert response.status_code == 413
        assert "10,000 bytes" in response.json()["detail"]


async def test_a_full_queue_answers_503_while_health_answers_too(resolver):
    release = threading.Event()

    class Held:
        def resolve(self, source, **options):
            release.wait(60)
            return resolver.resolve(source, **options)

    client = client_of(create_app(Held(), queue_size=1))
    requests = asyncio.as_completed([client.post("/resolve", json={"text": TEXT}) for _ in range(3)])
    refused = await next(requests)
    health = await client.get("/health")
    release.set()
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
    assert health.json() == {"status": "ok", "jobs": 2}
    assert [(await request).status_code for request in requests] == [200, 200]
    assert (await client.get("/health")).json()["jobs"] == 0


async def test_the_routes_are_documented(client):
    paths = (await client.get("/openapi.json")).json()["paths"]
    assert set(paths) == {"/resolve", "/rewrite", "/resolve/file", "/health"}
    assert "openapi.json" in (await client.get("/docs")).text


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('{"text": "Zoë"}'.encode("cp1252"), "not in UTF-8"),
        (
            f'{{"text": "{"a" * 101}", "mentions": {[[0, n + 1] for n in range(101)]}}}',
            "100 mentions overlap",
        ),
    ],
)
async def test_a_body_that_is_refused_is_told_why(client, body, cause):
    response = await client.post("/resolve", content=body, headers={"content-type": "application/json"})
    assert (response.status_code, cause in response.json()["detail"]) == (422, True)
