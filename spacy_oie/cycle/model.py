"""A converted model, from sentences to finished candidates."""

from collections.abc import Mapping, Sequence

from spacy_oie import confidence
from spacy_oie.candidate import Candidate
from spacy_oie.cycle import card, chunks, decoder
from spacy_oie.cycle.sequence import FORMATS, Pieces
from spacy_oie.finishing import finish
from spacy_oie.text.sentence import Sentence

FILES = (*decoder.FILES, "tokenizer.json", card.FILE)
_UNCALIBRATED = {"bias": 1.0, "mean log-probability": 5.0}


class Model:
    def __init__(self, files: Mapping[str, bytes], *, threads: int | None = None, device: str = "cpu") -> None:
        self.card = card.Card.parse(files[card.FILE])
        self.format = FORMATS[self.card.format](files["tokenizer.json"].decode())
        self.decoder = decoder.Decoder(files, self.format.tokenizer, threads=threads, device=device)

    def propose(self, sentences: Sequence[Sentence], style: str) -> list[list[Candidate]]:
        weights = self.card.confidence.get(style, _UNCALIBRATED)
        proposals = []
        for sentence, found in zip(sentences, self._extract(sentences, style), strict=True):
            proposals.append(finish(sentence, found, style))
            for candidate in proposals[-1]:
                confidence.add_features(sentence, candidate)
                candidate.confidence = confidence.confidence(weights, candidate.features)
        return proposals

    def _extract(self, sentences: Sequence[Sentence], style: str) -> list[list[Candidate]]:
        pieces = [self.format.pieces(sentence) for sentence in sentences]
        found: list[list[Candidate]] = [[] for _ in sentences]
        work = [
            (n, words)
            for n, sentence in enumerate(sentences)
            for words in chunks.chunks(sentence.lower, list(map(len, pieces[n])), range(len(pieces[n])))
            if len(words) >= 3
        ]
        while work:
            parts = [pieces[n][words.start : words.stop] for n, words in work]
            sources = [self.format.source([token for word in part for token in word], style) for part in parts]
            overflowed = []
            for (n, words), part, output in zip(work, parts, self.decoder.decode(sources), strict=True):
                if output.complete or len(words) <= chunks.MIN_WORDS:
                    found[n] += self._read(part, output, words.start)
                else:
                    overflowed += [(n, half) for half in chunks.halves(sentences[n].lower, words)]
            work = overflowed
        return found

    def _read(self, pieces: Pieces, output: decoder.Output, shift: int) -> list[Candidate]:
        candidates: list[Candidate] = []
        for candidate, written in self.format.read(pieces, output.tokens):
            if written.end == len(output.tokens) and not output.complete:
                break
            for slot in candidate.slots:
                slot[:] = [i + shift for i in slot]
            # The token after a triple counts too: it says that the object ends there.
            scores = output.log_probabilities[written.start : written.end + 1]
            candidate.features = {
                "mean log-probability": sum(scores) / len(scores),
                "lowest log-probability": min(scores),
                "mean log-probability of the sentence": sum(output.log_probabilities) / len(output.log_probabilities),
                "triples before it": min(len(candidates), 8),
            }
            if candidates and candidates[-1].subject == candidate.subject:
                candidate.features["subject as before"] = 1.0
            candidates.append(candidate)
        return candidates
