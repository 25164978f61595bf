"""A sentence's dependency tree, without its punctuation and with coordination set apart."""

from spacy_oie.finishing.tidy import is_punctuation
from spacy_oie.text.sentence import Sentence

#: A subtree deeper than this becomes a root of its own, which bounds recursion on any input.
MAX_DEPTH = 40
#: Likewise a word's children past this number, since each nests the word's edge one level more.
MAX_CHILDREN = 40

_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
_NOT_CLAUSES = (
    "amod",
    "compound",
    "nmod",
    "prep",
    "agent",
    "pobj",
    "dobj",
    "nsubj",
    "nsubjpass",
    "attr",
    "acomp",
    "oprd",
    "poss",
)


class Tree:
    def __init__(self, sentence: Sentence) -> None:
        self.words, self.lower, self.spaced = sentence.words, sentence.lower, sentence.spaced
        self.tags, self.deps, self.heads = sentence.tags, sentence.deps, sentence.heads
        self.children: list[list[int]] = [[] for _ in self.heads]
        #: For each word that heads a list, its "conj" children, and its "cc" and "preconj" ones.
        self.conjuncts: dict[int, list[int]] = {}
        self._links: dict[int, list[int]] = {}
        self.roots: list[int] = []
        governors = set(self.heads)
        for i, head in enumerate(self.heads):
            if i == head:
                self.roots.append(i)
            elif self.deps[i] == "conj" and i > head:
                self.conjuncts.setdefault(head, []).append(i)
            elif self.deps[i] != "punct" or i in governors or not is_punctuation(self.lower[i]):
                self.children[head].append(i)
        for head in self.conjuncts:
            self._links[head] = [c for c in self.children[head] if self.deps[c] in ("cc", "preconj")]
            self.children[head] = [c for c in self.children[head] if c not in self._links[head]]
        self._clauses = {
            i for i, tag in enumerate(self.tags) if (tag.startswith("VB") or tag == "MD") and self._verb_heads_clause(i)
        }
        self._clauses.update(
            head for i, head in enumerate(self.heads) if self.deps[i] in _SUBJECTS and self._acts_as_verb(head)
        )
        #: The words in brackets whose head is outside them.
        self.asides = self._asides() if "(" in self.lower else set()
        if len(self.heads) > MAX_DEPTH:
            self._prune()

    def _verb_heads_clause(self, i: int) -> bool:
        if self.deps[i] == "conj" and self.tags[i] in ("VBG", "VBN") and not self.children[i]:
            return self.tags[self.heads[i]].startswith("VB")
        return self.deps[i] not in _NOT_CLAUSES

    def _acts_as_verb(self, i: int) -> bool:
        """A word with a subject is a verb, whatever its tag, unless it is the "smart" of "found him smart"."""
        return (
            self.tags[i].startswith("VB")
            or self.deps[i] != "ccomp"
            or any(self.deps[c] in ("dobj", "aux", "auxpass") for c in self.children[i])
        )

    def _asides(self) -> set[int]:
        found, opened = set(), None
        for i, word in enumerate(self.lower):
            if word == "(":
                opened = i
            elif word == ")" and opened is not None:
                found |= {j for j in range(opened, i) if not opened <= self.heads[j] <= i}
                opened = None
        # A sentence splitter often cuts "(Fig. 2)" in two, which leaves a bracket open.
        return found | {j for j in range(opened, len(self.lower)) if self.heads[j] < opened} if opened else found

    def _prune(self) -> None:
        """Cuts the tree where the edge would nest too deeply. A list of any length counts as one level."""
        stack = [(root, 0) for root in self.roots]
        while stack:
            i, depth = stack.pop()
            keep = MAX_CHILDREN if depth < 3 * MAX_DEPTH else 0
            self.roots += self.children[i][keep:]
            stack += [(child, 0) for child in self.children[i][keep:]]
            del self.children[i][keep:]
            stack += [(child, depth + 1 + len(self.children[i])) for child in self.children[i]]
            stack += [(child, depth + self._nests(i, child)) for child in self.conjuncts.get(i, ())]
        self.roots.sort()

    def is_clause(self, i: int) -> bool:
        return i in self._clauses

    def left(self, i: int) -> int:
        """The first word of the subtree."""
        while self.children[i] and self.children[i][0] < i:
            i = self.children[i][0]
        return i

    def subtree(self, i: int) -> list[int]:
        found = [i]
        for word in found:
            found += [*self.children[word], *self.conjuncts.get(word, ()), *self._links.get(word, ())]
        return found

    def _conjunction(self, i: int) -> str:
        return next((self.lower[c] for c in reversed(self._links.get(i, ())) if self.deps[c] == "cc"), "")

    def _nests(self, head: int, member: int) -> bool:
        """Whether the member's own list has another conjunction, as in "A and B or C"."""
        return "" != self._conjunction(head) != self._conjunction(member) != ""

    def coordination(self, i: int) -> tuple[list[int], list[int]]:
        """Takes the list that `i` opens out of the tree: its members, and its conjunctions."""
        members, links, stack = [i], [], [i]
        while stack:
            head = stack.pop()
            for member in self.conjuncts[head]:
                members.append(member)
                if member in self.conjuncts and (len(self.conjuncts) > MAX_DEPTH or not self._nests(head, member)):
                    stack.append(member)
            del self.conjuncts[head]
            links += self._links.pop(head)
        # "Or" decides for the whole list, since it is the reading that claims least.
        return sorted(members), sorted(links, key=lambda c: (self.deps[c] == "cc", self.lower[c] == "or", c))
