"""Goes through a parsed corpus, and counts the patterns that its tuples suggest."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from spacy_oie.data.corpus import Corpus, Labelled
from spacy_oie.hypergraph.build import build_edge
from spacy_oie.hypergraph.decomposition import Options, decompose
from spacy_oie.hypergraph.learning.generalise import Marked, mark
from spacy_oie.hypergraph.learning.mapping import UNGROUNDED, Mapped, Mapper
from spacy_oie.hypergraph.rules import Rule
from spacy_oie.text.sentence import Sentence

Generaliser = Callable[[Marked, Mapped], Iterable[tuple[str, str]]]


@dataclass
class MappingReport:
    tuples: int = 0
    #: How many were mapped with every span exactly a subedge.
    exact: int = 0
    with_pattern: int = 0
    #: The sentence, the tuple and the reason.
    lost: list[tuple[str, tuple[str, ...], str]] = field(default_factory=list)

    def summary(self) -> str:
        def line(count: int, what: str) -> str:
            return f"{count:8,} {count / max(self.tuples, 1):6.1%}  {what}"

        reasons = Counter(reason for _, _, reason in self.lost).most_common()
        return "\n".join(
            [
                line(self.tuples, "tuples"),
                line(self.tuples - len(self.lost), f"mapped to subedges ({self.exact:,} exactly)"),
                line(self.with_pattern, "gave a pattern"),
                *(line(count, f"lost: {reason}") for reason, count in reasons),
            ]
        )


def induce(
    corpus: Corpus, parses: list[list[Sentence]], options: Options, generalise: Generaliser
) -> tuple[list[Rule], MappingReport]:
    """The rules in order of support, each with the shortest sentence that suggested it."""
    report = MappingReport()
    support: Counter[tuple[str, str]] = Counter()
    examples: dict[tuple[str, str], str] = {}
    for item, sentences in zip(corpus, parses, strict=True):
        for mapped, markings in _mapped_tuples(item, sentences, options, report):
            patterns = dict.fromkeys(pattern for marked in markings for pattern in generalise(marked, mapped))
            report.with_pattern += bool(patterns)
            for pattern in patterns:
                support[pattern] += 1
                examples[pattern] = min(examples.get(pattern, item.text), item.text, key=len)
    return [Rule(*key, support=count, example=examples[key]) for key, count in support.most_common()], report


def _mapped_tuples(
    item: Labelled, sentences: list[Sentence], options: Options, report: MappingReport
) -> Iterator[tuple[Mapped, list[Marked]]]:
    readings = []
    for sentence in sentences:
        if whole := build_edge(sentence):
            edges = [clause.edge for clause in decompose(sentence, whole, options)]
            readings.append((Mapper(sentence, [whole, *edges]), edges))
    for extraction in item.extractions:
        report.tuples += 1
        reason = UNGROUNDED
        for mapper, edges in readings:
            mapped = mapper.map(extraction)
            if isinstance(mapped, Mapped):
                report.exact += mapped.exact
                yield mapped, [marked for edge in edges if (marked := mark(edge, mapped))]
                break
            reason = reason if mapped == UNGROUNDED else mapped
        else:
            report.lost.append((item.text, extraction.slots, reason))
