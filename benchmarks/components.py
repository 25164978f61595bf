"""The speed of each component through `nlp.pipe`: python benchmarks/components.py"""

import statistics
import subprocess
import sys

import spacy
import torch
import transformers
from common import carb_sentences, pipeline, seconds

START = """
import spacy, time
start = time.perf_counter()
nlp = spacy.{}
loaded = time.perf_counter()
nlp.add_pipe("sentencizer") if not nlp.pipe_names else None
nlp.add_pipe("{}")
nlp("Ada founded Lumen.")
print(f"{{loaded - start:.2f}} s for spaCy's pipeline, {{time.perf_counter() - loaded:.2f}} s more to a triple")
"""


def start_up(loader: str, component: str) -> str:
    return subprocess.run(
        [sys.executable, "-c", START.format(loader, component)], capture_output=True, text=True
    ).stdout.strip()


def rules(texts: list[str]) -> None:
    parser = spacy.load("en_core_web_sm")
    docs = list(parser.pipe(texts))
    pipelines = {"": parser, **{style: pipeline("hypergraph_oie", style) for style in ("facts", "clauses")}}
    # Taken in turn, so that a slow spell of the machine falls on all three.
    rounds = [
        {name: seconds(lambda nlp=nlp: list(nlp.pipe(texts))) for name, nlp in pipelines.items()} for _ in range(5)
    ]
    taken = {name: statistics.median(each[name] for each in rounds) for name in pipelines}
    print(f"en_core_web_sm alone: {len(texts) / taken['']:.0f} sentences/s")
    for style in ("facts", "clauses"):
        component = pipelines[style].get_pipe("hypergraph_oie")
        own = seconds(lambda component=component: list(component.pipe(docs)), 5) / len(texts)
        print(
            f"hypergraph_oie {style}: {len(texts) / taken[style]:.0f} sentences/s, "
            f"{taken[''] / taken[style]:.0%} of that; {1000 * own:.2f} ms a sentence"
        )
    # Long sentences: the same clauses, joined by "and" until they pass 400 tokens.
    component = pipeline("hypergraph_oie").get_pipe("hypergraph_oie")
    short = [doc for doc in docs if 22 <= len(doc) <= 28]
    joined = [
        ", and ".join(doc.text.rstrip(".") for doc in short[i : i + 16]) + "." for i in range(0, len(short) - 16, 16)
    ]
    long = [parser.make_doc(text) for text in joined]
    for doc in long:
        for token in doc[1:]:
            token.is_sent_start = False
    for name, group in (("25", short), ("400", list(parser.pipe(long)))):
        each = seconds(lambda group=group: list(component.pipe(group)), 5) / sum(map(len, group))
        print(f"  {name}-token sentences: {1e6 * each:.0f} µs a token")
    nlp = pipeline("hypergraph_oie")
    print(f"  one sentence: {1000 * sorted(seconds(lambda t=t: nlp(t)) for t in texts[:51])[25]:.0f} ms")
    print("  start:", start_up("load('en_core_web_sm')", "hypergraph_oie"))


def t5(texts: list[str]) -> None:
    tokenizer = transformers.AutoTokenizer.from_pretrained("google/flan-t5-base")
    model = transformers.T5ForConditionalGeneration.from_pretrained("google/flan-t5-base").eval()
    batches = [tokenizer(texts[i : i + 8], return_tensors="pt", padding=True) for i in (0, 8, 16)]
    with torch.inference_mode():
        baseline = 24 / seconds(
            lambda: [model.generate(**batch, min_new_tokens=70, max_new_tokens=70) for batch in batches]
        )
    print(f"flan-t5-base generate, greedy, 70 tokens, batch 8: {baseline:.2f} sentences/s")
    for style in ("clauses", "facts"):
        nlp = pipeline("cycle_oie", style)
        speed = len(texts) / seconds(lambda nlp=nlp: list(nlp.pipe(texts)), 3)
        print(f"cycle_oie {style}: {speed:.0f} sentences/s, {speed / baseline:.0f} times that")
    times = sorted(seconds(lambda t=t: nlp(t)) for t in texts[:101])
    print(f"  one sentence: {1000 * times[50]:.0f} ms, and {1000 * times[90]:.0f} ms at the 90th percentile")
    print("  start:", start_up("blank('en')", "cycle_oie"))


if __name__ == "__main__":
    sentences = carb_sentences()
    for benchmark in (rules, t5):
        if benchmark.__name__ in (sys.argv[1:] or ("rules", "t5")):
            benchmark(sentences)
