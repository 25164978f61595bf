"""Requests to an OpenAI-compatible endpoint, each paid for once."""

import hashlib
import json
import os
import threading
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from spacy_oie.errors import OIEError, check_version, import_extra
from spacy_oie.files import cache_folder, write_json

VERSION = 1
_ATTEMPTS = 4


class RequestFailed(Exception):
    """One request got no usable answer. The run can go on."""


@dataclass(frozen=True)
class Reply:
    content: str | None
    finish_reason: str | None
    refusal: str | None
    prompt_tokens: int
    completion_tokens: int


def api_key(endpoint: str) -> str | None:
    """OpenAI's own variable is read only for OpenAI, so that its key never goes to another host."""
    address = urlsplit(endpoint)
    own = (
        os.environ.get("OPENAI_API_KEY") if (address.scheme, address.hostname) == ("https", "api.openai.com") else None
    )
    return os.environ.get("SPACY_OIE_API_KEY") or own


class Chat:
    def __init__(
        self,
        endpoint: str,
        model: str,
        *,
        max_tokens: int = 1024,
        cache: Path | None = None,
        pause: float = 1.0,
    ) -> None:
        address = urlsplit(endpoint)
        if address.scheme not in ("http", "https") or address.password or address.query:
            raise OIEError(
                "The endpoint must be a URL such as http://localhost:8000/v1. Put a key in SPACY_OIE_API_KEY."
            )
        self.openai = import_extra("openai", "llm")
        self.endpoint, self.model, self.max_tokens, self.pause = endpoint, model, max_tokens, pause
        self.cache = cache or cache_folder() / "annotations"
        self._key = api_key(endpoint)
        # The client's own retries would wait on an exhausted quota too, since that is also a 429.
        self._client = self.openai.OpenAI(base_url=endpoint, api_key=self._key or "none", max_retries=0, timeout=300)
        self._limit_name = "max_tokens"
        self._stopped = threading.Event()
        self._fatal = "The run was stopped."

    def ask(self, messages: list[dict[str, str]]) -> tuple[Reply, bool]:
        """The reply, and whether it came from the cache."""
        request = json.dumps([self.endpoint, self.model, self.max_tokens, messages])
        digest = hashlib.sha256(request.encode()).hexdigest()
        path = self.cache / digest[:2] / f"{digest}.json"
        if path.is_file():
            saved = json.loads(path.read_text(encoding="utf-8"))
            check_version(str(path), saved.pop("version"), VERSION)
            return Reply(**saved), True
        reply = self._request(messages)
        write_json(path, {"version": VERSION, **asdict(reply)})
        return reply, False

    def stop(self) -> None:
        self._stopped.set()

    def _abort(self, message: str) -> OIEError:
        self._fatal = message
        self.stop()
        return OIEError(message)

    def _request(self, messages: list[dict[str, str]]) -> Reply:
        cause = ""
        for attempt in range(_ATTEMPTS):
            if self._stopped.wait(self.pause * (2**attempt - 1)):
                raise OIEError(self._fatal)
            limit = self._limit_name
            try:
                return _reply(
                    self._client.chat.completions.create(
                        model=self.model, messages=messages, **{limit: self.max_tokens}
                    )
                )
            except self.openai.APIStatusError as error:
                status = error.status_code
                cause = f"HTTP {status}: {error.message}"
                cause = cause.replace(self._key, "[key]") if self._key else cause
                if status in (401, 403):
                    raise self._abort(f"The endpoint refused the key (HTTP {status}). Set SPACY_OIE_API_KEY.") from None
                if status in (402, 404) or "insufficient_quota" in cause:
                    raise self._abort(
                        f"The endpoint cannot serve {self.model}, or the quota is used up. {cause}"
                    ) from None
                if limit == "max_tokens" and "max_completion_tokens" in cause:
                    self._limit_name = (
                        "max_completion_tokens"  # OpenAI's reasoning models; Ollama reads only the other.
                    )
                elif status < 500 and status not in (408, 429):
                    break
            except self.openai.APITimeoutError:
                cause = "the request timed out"
            except self.openai.APIConnectionError:
                if attempt == _ATTEMPTS - 1:
                    raise self._abort(f"Could not reach {self.endpoint}. Replies so far are cached.") from None
            except (AttributeError, IndexError, TypeError, ValueError):
                raise RequestFailed("the answer is not a chat completion") from None
        raise RequestFailed(cause)


def _reply(completion: Any) -> Reply:
    choice, usage = completion.choices[0], completion.usage
    tokens = (usage.prompt_tokens or 0, usage.completion_tokens or 0) if usage else (0, 0)
    return Reply(choice.message.content, choice.finish_reason, choice.message.refusal, *tokens)
