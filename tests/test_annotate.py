"""Annotation, with a chat server on loopback that misbehaves on request."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from spacy_oie import OIEError
from spacy_oie.annotate.chat import Chat, api_key
from spacy_oie.annotate.llm import annotate_with_llm
from spacy_oie.annotate.prompting import STRATEGIES, grounded, parse_reply, prompt_messages
from spacy_oie.cli import main
from spacy_oie.data import read_corpus

KEY = "not-a-real-key-123"
SENTENCE = "Ada sold the lamps."


def answer(content='[["Ada", "sold", "the lamps"]]', finish="stop", refusal=None):
    choice = {
        "index": 0,
        "finish_reason": finish,
        "message": {"role": "assistant", "content": content, "refusal": refusal},
    }
    return 200, {"choices": [choice], "usage": {"prompt_tokens": 7, "completion_tokens": 3}}


def fault(status, message):
    return status, {"error": {"message": message}}


@pytest.fixture
def server(monkeypatch, tmp_path):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            http.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            status, body = http.script.pop(0) if len(http.script) > 1 else http.script[0]
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *_):
            pass

    monkeypatch.setenv("SPACY_OIE_API_KEY", KEY)
    monkeypatch.setenv("SPACY_OIE_CACHE", str(tmp_path / "cache"))
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        http.requests, http.script, http.url = [], [answer()], f"http://127.0.0.1:{http.server_port}/v1"
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        yield http
        http.shutdown()


def annotate(server, sentences=(SENTENCE,), model="tiny", **options):
    return annotate_with_llm(sentences, Chat(server.url, model, pause=0), **options)


def test_labels_tokens_and_the_cache(server):
    first, again = annotate(server), annotate(server)
    assert first.corpus == again.corpus
    assert (first.corpus[0].extractions[0].slots, first.corpus[0].annotator) == (
        ("Ada", "sold", "the lamps"),
        "tiny, principles prompt",
    )
    assert (first.prompt_tokens, first.completion_tokens, again.prompt_tokens, len(server.requests)) == (7, 3, 0, 1)
    annotate(server, model="other")
    annotate(server, strategy="examples")
    assert len(server.requests) == 3


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (answer("[]", finish="length"), "cut off"),
        (answer(None, refusal="No."), "refused"),
        (answer(None), "unreadable"),
        (answer("There are no triples."), "unreadable"),
        (answer('[["Ada", "sold"'), "unreadable"),
        (answer('[["Bob", "bought", "a van"]]'), "grounded"),
        ((200, {"choices": []}), "not a chat completion"),
        (fault(400, "too long"), "too long"),
        (fault(503, "busy"), "busy"),
    ],
)
def test_a_bad_reply_is_a_failure_and_not_an_empty_label(server, reply, cause):
    server.script = [reply]
    result = annotate(server)
    assert result.corpus == [] and cause in result.failures[0]["error"]


def test_no_triples_is_a_label_and_ungrounded_ones_are_counted(server):
    server.script = [
        answer("```json\n[]\n```"),
        answer('[["Ada", "sold", "[some] lamps"], ["Ada", "owns", "a shop"]]'),
    ]
    result = annotate(server, ["Why?", SENTENCE], concurrency=1)
    assert [[e.slots for e in item.extractions] for item in result.corpus] == [[], [("Ada", "sold", "lamps")]]
    assert result.ungrounded == 1


def test_passing_faults_are_retried(server):
    server.script = [fault(429, "slow down"), fault(400, "Use max_completion_tokens"), answer()]
    assert len(annotate(server).corpus) == 1
    assert "max_tokens" in server.requests[0] and "max_completion_tokens" in server.requests[2]


@pytest.mark.parametrize("reply", [fault(401, f"Bad key {KEY}"), fault(429, f"insufficient_quota for {KEY}")])
def test_a_bad_key_or_an_empty_quota_stops_the_run_and_it_resumes(server, reply):
    sentences = [f"Ada sold the lamps {n} times." for n in range(30)]
    server.script = [answer(), reply]
    with pytest.raises(OIEError) as raised:
        annotate(server, sentences, concurrency=1)
    assert len(server.requests) == 2 and KEY not in str(raised.value)
    server.script = [answer()]
    assert annotate(server, sentences).cached == 1


def test_the_command_records_failures_and_never_the_key(server, tmp_path, capsys):
    server.script = [answer(), fault(400, f"echo {KEY}")]
    (tmp_path / "in.txt").write_text(f"{SENTENCE} Bob left town.")
    options = ["--endpoint", server.url, "--llm", "tiny", "--concurrency", "1"]
    assert main(["annotate", str(tmp_path / "in.txt"), "-o", str(tmp_path / "out.jsonl"), *options]) == 1
    assert [item.text for item in read_corpus(tmp_path / "out.jsonl")] == [SENTENCE]
    assert "Bob left town." in (tmp_path / "out.failures.jsonl").read_text()
    assert KEY not in str(capsys.readouterr()) + "".join(p.read_text() for p in tmp_path.rglob("*") if p.is_file())


def test_openais_key_is_for_openai_alone(monkeypatch):
    monkeypatch.delenv("SPACY_OIE_API_KEY", raising=False)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    assert (api_key("https://api.openai.com/v1"), api_key("http://127.0.0.1:1/v1")) == (KEY, None)


def test_the_rules_are_the_default_annotator(tmp_path):
    (tmp_path / "in.txt").write_text(f"{SENTENCE} Why not?")
    assert main(["annotate", str(tmp_path / "in.txt"), "-o", str(tmp_path / "out.jsonl")]) == 0
    first, second = read_corpus(tmp_path / "out.jsonl")
    assert (first.extractions[0].slots, second.extractions) == (("Ada", "sold", "the lamps"), [])
    assert first.annotator == "hypergraph_oie on en_core_web_sm"


def test_the_prompts_own_examples_are_grounded():
    assert sorted(STRATEGIES) == ["examples", "principles"]
    _, *turns = prompt_messages("examples")
    for question, reply in zip(turns[::2], turns[1::2], strict=True):
        proposed = parse_reply(reply["content"])
        assert len(grounded(question["content"], proposed)) == len(proposed)
