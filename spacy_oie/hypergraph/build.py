"""Builds a sentence's semantic hyperedge from its dependency parse, in one pass over the tree.

The types and roles are those of Menezes and Roth. `docs/rules.md` lists the subtypes.
"""

import re
from collections.abc import Callable

from spacy_oie.finishing.conditions import marker_length
from spacy_oie.finishing.lexicon import DOUBTS, MODALS, NEGATIVE_ADVERBS
from spacy_oie.hypergraph.edge import Edge, atom, join, relation
from spacy_oie.hypergraph.tree import Tree
from spacy_oie.hypergraph.vocabulary import (
    COMPLETING,
    CONCESSIONS,
    INSTITUTIONS,
    MONTHS,
    PLACE_PREPOSITIONS,
    PREPOSITIONAL_NOUNS,
    QUANTITIES,
    RANKS,
    TIMES,
    TITLES,
)
from spacy_oie.text.sentence import Sentence

_ROLES = {
    **dict.fromkeys(("nsubj", "csubj", "expl"), "s"),
    **dict.fromkeys(("nsubjpass", "csubjpass"), "p"),
    **dict.fromkeys(("attr", "acomp", "oprd"), "c"),
    **dict.fromkeys(("xcomp", "ccomp"), "r"),
    **{"dobj": "o", "agent": "a", "dative": "i", "parataxis": "t", "intj": "j"},
}
_CONCEPT_TYPES = {"NNP": "Cp", "NNPS": "Cp", "PRP": "Ci", "CD": "C#", "DT": "Cd", "WDT": "Cw", "WP": "Cw"}
_CONCEPT_TYPES |= dict.fromkeys(("JJ", "JJR", "JJS"), "Ca") | dict.fromkeys(("RB", "RBR", "RBS"), "Cb")
_VERB_PARTS = {"aux": "Mv", "auxpass": "Mv", "neg": "Mn", "prt": "Ml"}
_YEAR = re.compile(r"(?:1\d|20)\d\ds?")
_PREPOSITIONAL = ("prep", "agent", "dative")

COMPOUND, TITLE, PLACE = atom("+", "B"), atom("+", "Bt"), atom("+", "Bl")
SEQUENCE, APPOSITION, ASIDE, ATTACHED = atom(":", "J"), atom(":", "Ja"), atom(":", "Jp"), atom(":", "Jx")
RESTRICTIVE, LOOSE = atom(":", "Jr"), atom(":", "Jn")
_ADVERB, _NOUN_PHRASE, _PARTICIPLE = atom("_", "Tb"), atom("_", "Tn"), atom("_", "Tg")


def build_edge(sentence: Sentence) -> Edge | None:
    """`None` for a sentence of punctuation alone."""
    builder = _Builder(sentence)
    edges = [builder.phrase(root) for root in builder.roots]
    return join([SEQUENCE, *edges]) if len(edges) > 1 else edges[0] if edges else None


class _Builder(Tree):
    def word(self, i: int, type: str) -> Edge:
        return atom(self.lower[i], type, [i])

    def phrase(self, i: int) -> Edge:
        """The word's whole subtree, with its conjuncts."""
        return self.coordinated(i, self.single)

    def single(self, i: int) -> Edge:
        if self.is_clause(i):
            return self.clause(i)
        if self.tags[i] in ("IN", "TO", "VBG", "VBN") and (parts := self.preposition(i, "Tp")):
            return join(parts)
        return self.concept(i, self.children[i])

    def coordinated(self, i: int, build: Callable[[int], Edge]) -> Edge:
        if i not in self.conjuncts:
            return build(i)
        members, links = self.coordination(i)
        # A phrase after the last member belongs to them all.
        shared = [] if self.is_clause(i) else [c for c in self.children[i] if c > members[-1]]
        self.children[i] = [c for c in self.children[i] if c not in shared]
        root = self.lower[links[-1]] if links else ":"
        connector = atom(root, "J", sorted(w for link in links for w in self.subtree(link)))
        edge = join([connector, build(i), *(self.coordinated(member, build) for member in members[1:])])
        for child in shared:
            edge = self.attach(edge, i, child)
        return edge

    def modifier(self, i: int, type: str = "M") -> Edge:
        if i in self.conjuncts:
            return self.coordinated(i, self._plain_modifier)
        return self._plain_modifier(i, type)

    def _plain_modifier(self, i: int, type: str = "M") -> Edge:
        edge = self.word(i, type)
        for child in reversed(self.children[i]):
            edge = join((self.modifier(child), edge))
        return edge

    def clause(self, i: int) -> Edge:
        tags, deps, lower = self.tags, self.deps, self.lower
        children = self.children[i]
        predicate = self.word(i, "P")
        arguments: list[tuple[str, Edge]] = []
        marks = []
        subject = next((c for c in children if _ROLES.get(deps[c], "") in ("s", "p")), None)
        for child in reversed(children):
            dep, tag = deps[child], tags[child]
            if dep in ("prt", "advmod") and not lower[child][0].isascii():
                dep = "dobj"  # The tagger takes a word in another script for an adverb.
            if dep == "mark" or (tag == "WRB" and dep == "advmod" and deps[i] == "advcl" and child < i):
                marks.append(child)
            elif dep in _VERB_PARTS:
                type = "Mi" if tag == "TO" else "Mm" if lower[child] in MODALS else _VERB_PARTS[dep]
                predicate = join((self.modifier(child, type), predicate))
            elif dep == "advmod" and (lower[child] in NEGATIVE_ADVERBS or lower[child] in DOUBTS):
                predicate = join((self.modifier(child, "Mn" if lower[child] in NEGATIVE_ADVERBS else "Mm"), predicate))
            elif dep == "advmod" and tag != "WRB" and self._inside_verb(child, i, subject):
                predicate = join((self.modifier(child, "Mb"), predicate))
            elif (
                dep in _PREPOSITIONAL
                and tag in ("IN", "TO", "RP")
                and not self.children[child]
                and child not in self.conjuncts
            ):
                predicate = join((self.word(child, "Ms"), predicate))
            elif dep not in ("cc", "preconj"):
                role, edge = _ROLES.get(dep, "x"), self.phrase(child)
                if child in self.asides and role in "xr":
                    role = "t"
                if role == "x" or (role == "r" and edge.type[0] == "S" and edge.kind[:2] == "Tp"):
                    role, edge = "x", self._specifier(child, edge)
                elif role == "r" and edge.type[0] == "C":
                    role = "o"
                arguments.append((role, edge))
        edge = relation(predicate, arguments[::-1])
        if marks:
            first = min(marks)
            conditional = any(
                marker_length(lower, j)
                for j in range(max(first - 2, 0), marks[0] + 1)
                if j + marker_length(lower, j) > first
            )
            type = "Tf" if conditional else "Tk" if lower[marks[0]] in CONCESSIONS else "Tc"
            edge = join((atom(lower[marks[0]], type, sorted(w for mark in marks for w in self.subtree(mark))), edge))
        return edge

    def _inside_verb(self, adverb: int, verb: int, subject: int | None) -> bool:
        """Whether the adverb stands within the verb's own words, as in "has long been" and "is now a"."""
        if adverb > verb:
            return (
                adverb == verb + 1
                and not self.children[adverb]
                and any(c > adverb and self.deps[c] != "advcl" for c in self.children[verb])
            )
        return (
            self.lower[adverb + 1] != "," and (subject is None or subject < adverb) and len(self.children[adverb]) < 2
        )

    def _specifier(self, i: int, edge: Edge) -> Edge:
        if edge.type[0] == "S":
            return edge
        if edge.type[0] == "R":
            if self.lower[self.left(i)] in ("had", "should", "were") and any(
                self.deps[c].startswith("nsubj") for c in self.children[i]
            ):
                return join((atom("_", "Tf"), edge))
            infinitive = any(self.tags[c] == "TO" for c in self.children[i])
            return join((atom("_", "Ti") if infinitive else _PARTICIPLE, edge))
        return join((_NOUN_PHRASE if self.deps[i] == "npadvmod" else _ADVERB, edge))

    def preposition(self, i: int, type: str) -> tuple[Edge, Edge] | None:
        """The connector and its object, or `None` if the word has no object."""
        words: list[int] = [i]
        before: list[int] = []
        after: list[int] = []
        last = i
        while True:
            children = self.children[last]
            target = next((c for c in children if self.deps[c] in ("pobj", "pcomp", "prep") and c > last), None)
            target = next((c for c in children if self.deps[c] == "pobj" and c > last), target)
            if target is None:
                return None
            if (
                self.lower[last + 1] == "of"
                and self.heads[last + 1] == last
                and not self.children[last + 1]
                and target != last + 1
            ):
                words.append(last + 1)
            # "because of", "according to" and "in front of" are one connector.
            inner = self.tags[target] in ("IN", "TO") and target == last + 1 and target not in self.conjuncts
            fixed = target == last + 1 and self.lower[target] in PREPOSITIONAL_NOUNS and target not in self.conjuncts
            if fixed and [self.deps[c] for c in self.children[target]] == ["prep"]:
                inner = True
            for child in children:
                if child != target and child not in words:
                    (before if child < target else after).append(child)
            if not inner:
                break
            words.append(target)
            last = target
        is_time = self.lower[target] in TIMES or (self.tags[target] == "CD" and _YEAR.fullmatch(self.lower[target]))
        completes = self.heads[i] == i - 1 and self.lower[i] in COMPLETING
        subtype = "" if type != "Tp" else "t" if is_time else "c" if completes else ""
        connector = atom(self.lower[i], type + subtype, words)
        for child in reversed(before):
            connector = join((self.modifier(child), connector))
        obj = self.phrase(target)
        for child in after:
            obj = join((ATTACHED, obj, self.phrase(child)))
        return connector, obj

    def concept(self, i: int, children: list[int]) -> Edge:
        tags, deps, lower = self.tags, self.deps, self.lower
        edge = self.word(i, _CONCEPT_TYPES.get(tags[i], "Cc"))
        if not children:
            return edge
        left = [c for c in children if c < i]
        while left:
            child = left.pop()
            nominal = deps[child] in ("compound", "nmod") and tags[child].startswith("NN") and not self.is_clause(child)
            if nominal and self._is_title(child, i, edge):
                self.children[child] = sorted([*left, *self.children[child]])
                edge, left = join((TITLE, self.phrase(child), edge), "am"), []
            elif nominal:
                edge = join((COMPOUND, self.phrase(child), edge), "am")
            elif (
                deps[child] == "poss"
                and (cases := [c for c in self.children[child] if deps[c] == "case"])
                and not self.is_clause(child)
            ):
                self.children[child].remove(cases[0])
                edge = join((self.word(cases[0], "Bp"), self.phrase(child), edge), "am")
            elif child in self.asides and len(self.subtree(child)) > 1:
                edge = join((ASIDE, edge, self.phrase(child)))
            elif lower[child] not in ("both", "either") or deps[child] != "preconj":
                edge = join((self.modifier(child), edge))
        for child in children:
            if child > i:
                edge = self.attach(edge, i, child)
        return edge

    def _is_title(self, i: int, head: int, name: Edge) -> bool:
        if (
            self.tags[head] != "NNP"
            or self.lower[head] in TITLES
            or name.words[0] != i + 1
            or self.lower[i + 1] in TITLES
        ):
            return False
        named = self.words[i + 1].istitle() and self.words[head].istitle() and self.lower[head] not in INSTITUTIONS
        return named and (
            self.lower[i] in TITLES or (self.tags[i] == "NN" and self.words[i].islower() and len(self.words[i]) > 2)
        )

    def attach(self, edge: Edge, head: int, child: int) -> Edge:
        """Adds what follows a noun."""
        dep, lower = self.deps[child], self.lower
        before = lower[self.left(child) - 1]
        loose = before in (",", "—", "--", ":", ";") or (before in ("-", "–") and self.spaced(self.left(child)))
        if child in self.asides:
            return join((ASIDE, edge, self.phrase(child)))
        if dep in ("relcl", "acl") or (dep == "advcl" and loose):
            return join((LOOSE if loose else RESTRICTIVE, edge, self.phrase(child)))
        if dep == "appos" or (dep == "amod" and (loose or self.children[child])):
            return self._apposition(edge, head, child, loose)
        if (
            dep in _PREPOSITIONAL
            and child not in self.conjuncts
            and (parts := self.preposition(child, self._builder_type(head, child)))
        ):
            if parts[1].type[0] == edge.type[0] == "C":
                return join((parts[0], edge, parts[1]), "ma")
            return join((ATTACHED, edge, join((atom(parts[0].root, "Tp", parts[0].words), parts[1]))))
        if dep in ("xcomp", "ccomp", "advcl", *_PREPOSITIONAL):
            return join((ATTACHED, edge, self.phrase(child)))
        return join((self.modifier(child), edge))

    def _builder_type(self, head: int, preposition: int) -> str:
        lower, tags = self.lower, self.tags
        word = lower[preposition]
        obj = next((c for c in self.children[preposition] if self.deps[c] == "pobj"), preposition)
        if word == "including":
            return "Bi"
        if (
            tags[head] in ("CD", "DT")
            and word != "of"
            or word in ("per", "than", "as", "like", "between", "except", "without", "instead")
        ):
            return "Bq"
        if word == "of":
            name = tags[head] == tags[obj] == "NNP" and lower[head] not in TITLES
            return (
                "Bq"
                if name
                or lower[head] in QUANTITIES
                or tags[head] in ("CD", "DT", "JJS", "JJ")
                and lower[head] == "one"
                or tags[head] in ("CD", "DT", "JJS")
                else "Bo"
            )
        ranked = any(
            tags[c] == "JJS" or lower[c] in RANKS or any(lower[g] in RANKS for g in self.children[c])
            for c in self.children[head]
            if c < head
        )
        if ranked or not tags[head].startswith("NN"):
            return "Bo"
        return "Bl" if word in ("in", "at", "near") and tags[obj] == "NNP" and lower[obj] not in MONTHS else "Br"

    def _apposition(self, edge: Edge, head: int, child: int, loose: bool) -> Edge:
        tags, lower = self.tags, self.lower
        listed = child in self.conjuncts
        bare = not any(self.deps[c] in ("det", "poss", "prep") for c in self.children[child])
        other = self.phrase(child)
        names = (tags[head].startswith("NNP"), tags[child].startswith("NNP") and lower[child] not in TITLES)
        if (
            other.type[0] != "C"
            or edge.type[0] != "C"
            or lower[head] in MONTHS
            or lower[child] in MONTHS
            or (tags[child] == "CD" and (lower[child - 1] != "," or tags[head] == "CD"))
        ):
            return join((ATTACHED, edge, other))
        if not loose:
            if names == (False, True) and tags[head].startswith("NN"):
                return join((TITLE, edge, other), "am")
            return join((RESTRICTIVE if self.deps[child] == "amod" else ATTACHED, edge, other))
        if (
            listed
            and bare
            and names[0] == names[1]
            and lower[self.left(child) - 1] == ","
            and other.kind == "J"
            and self.deps[child] == "appos"
        ):
            return join((other.parts[0], edge, *other.parts[1:]))  # The parser took a list for an apposition.
        if all(names) and bare and lower[head] not in TITLES:
            governor = lower[self.heads[self.heads[head] if self.deps[head] == "appos" else head]]
            if governor in PLACE_PREPOSITIONS and not listed:
                return join((PLACE, edge, other), "ma")
            return join((ATTACHED, edge, other))
        return join((APPOSITION, edge, other))
