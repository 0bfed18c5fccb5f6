import pytest

from onearm.web.guard import MOST_BODY_BYTES
from tests.web import games


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 201),
        ({"Host": "127.0.0.1:7770", "Origin": "http://127.0.0.1:7770"}, 201),
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 201),
        ({"Host": "example.test"}, 403),
        ({"Host": "localhost.example.test:7770"}, 403),
        ({"Host": "example.test:7770", "Origin": "http://example.test:7770"}, 403),
        ({"Origin": "http://example.test"}, 403),
        ({"Host": "127.0.0.1:7770", "Origin": "http://127.0.0.1:7771"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_only_its_own_host_and_origin_are_answered(api, headers, status):
    assert api("digits").post("/api/visits", json={}, headers=headers).status_code == status


@pytest.mark.parametrize("path", ["/", "/lobby", "/static/js/api.js", "/api/games", "/nowhere"])
def test_nothing_can_be_framed(api, path):
    headers = api("digits").get(path).headers
    assert headers["X-Frame-Options"] == "DENY"
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]


def test_a_request_is_bounded(api):
    client = api("digits")

    def send(content):
        headers = {"Content-Type": "application/json"}
        return client.post("/api/visits", content=content, headers=headers)

    assert send(b"{}".ljust(MOST_BODY_BYTES)).status_code == 201
    assert send(b"{}".ljust(MOST_BODY_BYTES + 1)).status_code == 413
    assert send(iter([b"{}"])).status_code == 411
    for garbled in b"{", b"\xff\xfe\xfd", b"[" * 5000, b'{"game": "\\ud800"}', b'{"\\ud800": 1}':
        refused = send(garbled)
        assert refused.is_client_error
        assert refused.json()["error"]


def test_only_declared_images_are_served(api, game_file, tmp_path):
    games.save_images(tmp_path)
    client = api(game_file(games.WITH_IMAGES))
    visit = client.post("/api/visits", json={}).json()
    faces = {face["name"]: face["image"] for face in visit["game"]["symbols"]}
    assert faces["B"] is None
    image = client.get(faces["A"])
    assert (image.text, image.headers["Content-Type"]) == (games.SCRIPTED_SVG, "image/svg+xml")

    for name in "art/undeclared.svg", "game.toml", "art/%2e%2e/game.toml", tmp_path / "broken.png":
        assert client.get(f"/api/visits/{visit['id']}/images/{name}").status_code == 404
    assert client.get("/static/%2e%2e/app.py").status_code == 404
    assert client.get("/api/games/bertha/images/bertha.toml").status_code == 404


def test_a_request_cannot_name_a_game_file(api, game_file):
    file, client = game_file(games.CASCADE), api()
    for path in "/api/visits", "/api/machines":
        for name in file, file.removesuffix(".toml"):
            assert client.post(path, json={"game": name}).status_code == 404
