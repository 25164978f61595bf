"""Shows how the rules got their triples from a text."""

from collections.abc import Iterator

from spacy.language import Language

from spacy_oie.data.corpus import Extraction
from spacy_oie.finishing import select
from spacy_oie.hypergraph.build import build_edge
from spacy_oie.hypergraph.extraction import RuleExtractor
from spacy_oie.hypergraph.rules import RuleSet
from spacy_oie.text.reader import read_texts


def explain(nlp: Language, text: str, rule_set: RuleSet) -> Iterator[str]:
    extractor, settings = RuleExtractor(rule_set), rule_set.settings
    for sentence in read_texts(nlp, [text], needs_parse=True)[0]:
        yield from (sentence.text(), "", "Hyperedge", f"  {build_edge(sentence)}", "", "Decomposition")
        clauses = extractor.clauses(sentence)
        for clause in clauses:
            found = extractor.match(clause.edge)
            if found or clause.origin != "noun":
                yield f"  {clause.edge}  [{clause.origin}]"
                yield from [f"    matches {match.rule.pattern}" for match in found] or ["    matches no rule"]
        yield from ("", "Triples")
        candidates = extractor.propose(sentence, clauses)
        kept = select(sentence, candidates, settings.threshold)
        for candidate in candidates:
            triple = Extraction.of_candidate(sentence, candidate)
            low = candidate.confidence < settings.threshold
            fate = "" if candidate in kept else f"  dropped: {f'below {settings.threshold}' if low else 'a duplicate'}"
            yield f"  ({'; '.join(triple.slots)}){fate}"
            qualifiers = {
                "attribution": triple.attribution,
                "condition": triple.condition,
                "rule": candidate.rule,
            }
            yield from (f"    {name}: {value}" for name, value in qualifiers.items() if value)
            terms = {name: settings.confidence.get(name, 0.0) * value for name, value in candidate.features.items()}
            yield f"    confidence {candidate.confidence} = logistic({sum(terms.values()):+.2f}), the sum of"
            for name in sorted(filter(terms.__getitem__, terms), key=lambda name: -abs(terms[name])):
                yield f"      {terms[name]:+.2f}  {name}"
        yield ""
