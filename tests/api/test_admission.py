import io

import pytest

from api.admission import RateLimit
from settings import Settings

TEXT = {"text": "Il contratto.", "source": "it", "target": "de"}


@pytest.fixture
def settings(tmp_path):
    return Settings(
        home=tmp_path, requests_per_minute=3, max_characters=100, max_upload_bytes=3_000_000
    )


def test_a_minutes_requests_may_come_at_once_and_return_evenly():
    limit = RateLimit(per_minute=7)
    assert [limit.take("cms", 1000) for _ in range(7)] == [0] * 7
    assert limit.take("cms", 1000) == pytest.approx(60 / 7)
    assert limit.take("other", 1000) == 0
    assert limit.take("cms", 1009) == 0
    assert limit.take("cms", 1009) > 0


def test_the_rate_is_limited_for_each_key_however_it_is_sent(client, bearer):
    headers = bearer("translator")
    key = headers["Authorization"].split()[1]
    deepl = {"Authorization": f"DeepL-Auth-Key {key}"}
    assert client.post("/v1/translate", json=TEXT, headers=headers).status_code == 200
    assert client.get("/v2/usage", headers=deepl).status_code == 200
    assert client.post("/detect", data={"q": "der", "api_key": key}).status_code == 200

    refused = client.get("/v2/usage", headers=deepl)
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "20")
    assert refused.json == {"message": "The limit is 3 requests a minute."}
    assert client.get("/health", headers=headers).status_code == 200
    assert client.post("/v1/translate", json=TEXT).status_code == 200


def test_bodies_past_the_limit_are_refused_by_name_of_the_limit(client):
    text = client.post("/v1/translate", json=TEXT | {"text": "a" * 2_100_000})
    assert text.status_code == 413
    assert "the limit is 2,002,400" in text.json["detail"]

    head = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\n'
    file = client.post(
        "/v1/documents",
        data=io.BytesIO(head + b"a" * 3_000_000),
        content_type="multipart/form-data; boundary=b",
    )
    assert file.status_code == 413
    assert "the limit is 3,000,000" in file.json["detail"]
