"""The LLM annotator."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from tqdm import tqdm

from spacy_oie.annotate.chat import Chat, Reply, RequestFailed
from spacy_oie.annotate.prompting import grounded, parse_reply, prompt_messages
from spacy_oie.data.corpus import Corpus, Labelled


@dataclass
class Annotation:
    corpus: Corpus = field(default_factory=list)
    #: Each sentence that got no labels, with the cause. These are not "no triples".
    failures: list[dict[str, str]] = field(default_factory=list)
    ungrounded: int = 0
    cached: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0

    def summary(self) -> str:
        return (
            f"{len(self.corpus):,} sentences labelled, {len(self.failures):,} failed, {self.ungrounded:,} ungrounded "
            f"triples dropped; {self.cached:,} replies from the cache; paid for {self.prompt_tokens:,} prompt "
            f"and {self.completion_tokens:,} completion tokens"
        )

    def add(self, text: str, reply: Reply, annotator: str) -> None:
        if reply.refusal or reply.finish_reason == "content_filter":
            raise RequestFailed("the model refused")
        if reply.finish_reason == "length":
            raise RequestFailed("the reply was cut off; raise --max-tokens")
        try:
            proposed = parse_reply(reply.content or "")
        except ValueError as error:
            raise RequestFailed(f"the reply is unreadable: {error}") from error
        kept = grounded(text, proposed)
        self.ungrounded += len(proposed) - len(kept)
        if proposed and not kept:
            raise RequestFailed("no triple was grounded in the sentence")
        self.corpus.append(Labelled(text, list(dict.fromkeys(kept)), style="facts", annotator=annotator))


def annotate_with_llm(
    sentences: Iterable[str], chat: Chat, strategy: str = "principles", *, concurrency: int = 8
) -> Annotation:
    prompt, result = prompt_messages(strategy), Annotation()
    pool = ThreadPoolExecutor(concurrency)
    try:
        jobs = {
            text: pool.submit(chat.ask, [*prompt, {"role": "user", "content": text}])
            for text in dict.fromkeys(sentences)
        }
        for text, job in (bar := tqdm(jobs.items(), unit=" sentences", disable=None)):
            try:
                reply, cached = job.result()
                result.cached += cached
                result.prompt_tokens += 0 if cached else reply.prompt_tokens
                result.completion_tokens += 0 if cached else reply.completion_tokens
                result.add(text, reply, f"{chat.model}, {strategy} prompt")
            except RequestFailed as failure:
                result.failures.append({"text": text, "error": str(failure)})
            bar.set_postfix(
                tokens=result.prompt_tokens + result.completion_tokens,
                failed=len(result.failures),
                refresh=False,
            )
    except BaseException:
        chat.stop()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
    return result
