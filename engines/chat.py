"""A client for OpenAI-compatible chat servers. Errors never repeat a reply: it may hold text."""

import os
from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any, NamedTuple

import requests
from requests.adapters import HTTPAdapter, Retry

from engines.base import EngineError
from engines.manifest import Server

_CONNECT_SECONDS = 5
_REFUSALS = (400, 413, 422)
_ADVICE = {
    400: "Its context may be too short, or it may not support JSON schemas.",
    401: "Check the key that --key-variable names.",
    403: "Check the key that --key-variable names.",
    404: "Check the model's name, and that the address ends in /v1.",
}


class RefusedError(EngineError):
    """The server is well, but will not take this prompt."""


class Answer(NamedTuple):
    text: str
    ended: bool


class Chat:
    def __init__(self, server: Server, who: str) -> None:
        self._server, self._who = server, who
        self._session = requests.Session()
        # Text goes to the configured server alone: through no proxy, and after no redirect.
        self._session.trust_env = False
        self._session.verify = os.environ.get("REQUESTS_CA_BUNDLE") or True
        once_more = Retry(
            total=1,
            read=False,
            allowed_methods=None,
            status_forcelist=(429, 502, 503),
            respect_retry_after_header=False,
            raise_on_status=False,
        )
        adapter = HTTPAdapter(pool_maxsize=server.concurrency, max_retries=once_more)
        self._session.mount("http://", adapter)
        self._session.mount("https://", adapter)

    def models(self) -> list[str]:
        reply = self._call("GET", "models")
        try:
            return [str(model["id"]) for model in reply["data"]]
        except (LookupError, TypeError):
            raise self._not_compatible() from None

    def ask(
        self,
        messages: Sequence[Mapping[str, str]],
        schema: Mapping[str, object],
        most_tokens: int,
        temperature: float,
    ) -> Answer:
        described = {"name": "answer", "strict": True, "schema": schema}
        request = {
            "model": self._server.model,
            "temperature": temperature,
            "max_tokens": most_tokens,
            "response_format": {"type": "json_schema", "json_schema": described},
            **self._server.options,
            "messages": messages,
        }
        reply = self._call("POST", "chat/completions", request)
        try:
            choice = reply["choices"][0]
            return Answer(
                str(choice["message"]["content"] or ""), choice["finish_reason"] == "stop"
            )
        except (LookupError, TypeError):
            raise self._not_compatible() from None

    def close(self) -> None:
        self._session.close()

    def _call(self, method: str, path: str, body: Any = None) -> Any:
        seconds = self._server.timeout_seconds
        try:
            reply = self._session.request(
                method,
                f"{self._server.url}/{path}",
                json=body,
                headers=self._authorisation(),
                timeout=(_CONNECT_SECONDS, seconds),
                allow_redirects=False,
            )
        except requests.ReadTimeout:
            raise EngineError(f"{self._who} did not answer within {seconds:g} seconds.") from None
        except requests.exceptions.SSLError:
            cause = "has no certificate that is trusted. REQUESTS_CA_BUNDLE names your own."
            raise EngineError(f"{self._who} {cause}") from None
        except requests.RequestException:
            raise EngineError(f"{self._who} cannot be reached.") from None
        if (status := reply.status_code) != HTTPStatus.OK:
            advice = "Redirects are not followed." if reply.is_redirect else _ADVICE.get(status, "")
            kind = RefusedError if status in _REFUSALS else EngineError
            raise kind(f"{self._who} answered with status {status}. {advice}".strip())
        try:
            return reply.json()
        except ValueError:
            raise self._not_compatible() from None

    def _authorisation(self) -> dict[str, str]:
        if not (variable := self._server.key_variable):
            return {}
        if not (key := os.environ.get(variable, "").strip()):
            raise EngineError(f"{self._who} needs a key, but the variable {variable} is not set.")
        return {"Authorization": f"Bearer {key}"}

    def _not_compatible(self) -> EngineError:
        return EngineError(f"{self._who} does not answer as an OpenAI-compatible server does.")
