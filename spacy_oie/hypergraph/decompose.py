"""Decomposes a sentence's hyperedge into flat clauses, so that short patterns reach everything in it.

Each verb gets its understood subject, relative pronouns give way to their antecedents, and what stands
between commas or brackets is cut out of the arguments and becomes a clause of its own.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from spacy_oie.finishing.lexicon import LINKING_NOUNS, NEGATIVE_QUANTIFIERS, NEGATORS, REPORTING
from spacy_oie.hypergraph import predicates
from spacy_oie.hypergraph.build import ATTACHED
from spacy_oie.hypergraph.edge import Edge, atom, join, relation, replaced
from spacy_oie.hypergraph.lists import split_lists
from spacy_oie.hypergraph.vocabulary import (
    BEING,
    GENERIC,
    GERUND_PREPOSITIONS,
    LINKERS,
    MONTHS,
    NOT_OBJECTS,
    PREVENTING,
    RANKS,
    STATIVE,
    UNREALISED,
)
from spacy_oie.text.sentence import Sentence

Arguments = list[tuple[str, Edge]]


@dataclass(frozen=True)
class Options:
    #: Split lists joined by "and".
    lists: bool = False
    #: Cut relative clauses out of objects, where the object says enough without them.
    minimal: bool = False
    #: Make every verb a clause of its own and leave out its auxiliaries, as LSOIE does.
    bare_verbs: bool = False
    #: Take clauses from inside other clauses. Without it, only conjunctions are decomposed, as in the thesis.
    embedded: bool = True


class Clause(NamedTuple):
    edge: Edge
    origin: str
    attribution: list[int]
    condition: list[int]
    #: "is", "was" and so on, when the verb is only understood.
    implied: str


@dataclass(frozen=True, slots=True)
class Context:
    origin: str = "main clause"
    attribution: tuple[int, ...] = ()
    condition: tuple[int, ...] = ()
    subject: Edge | None = None
    antecedent: Edge | None = None
    #: Under a negation or a modal, a noun's relative clause may describe something that does not exist.
    unreal: bool = False
    past: bool = False
    lends_subject: bool = True

    def within(self, origin: str, subject: Edge | None = None, antecedent: Edge | None = None) -> "Context":
        return Context(origin, self.attribution, self.condition, subject, antecedent, False, self.past)


def decompose(sentence: Sentence, edge: Edge | None, options: Options) -> list[Clause]:
    decomposer = _Decomposer(sentence, options)
    if edge is not None:
        decomposer.visit(edge, Context())
    return [
        c
        for c in decomposer.clauses
        if options.embedded or c.origin in ("main clause", "conjoined verb", "noun")
    ]


class _Decomposer:
    def __init__(self, sentence: Sentence, options: Options) -> None:
        self.sentence, self.options = sentence, options
        self.lower, self.tags = sentence.lower, sentence.tags
        self.clauses: list[Clause] = []
        #: Captions and references are full of commas that set off no apposition.
        self.verbless = not any(tag.startswith("VB") for tag in self.tags)

    def visit(self, edge: Edge, context: Context) -> None:
        letter = edge.kind[:1]
        if letter == "P":
            self.clause(edge.parts[0], edge.arguments(), context)
        elif letter == "J" and edge.type != "C":
            self.conjunction(edge, context)
        elif letter == "T":
            self.visit(edge.parts[1], context)
        else:
            self.concept(edge, context)

    def conjunction(self, edge: Edge, context: Context) -> None:
        """Later verbs take the subject and the auxiliaries that they lack from earlier ones."""
        link, *members = edge.parts
        members = [m.parts[1] if m.kind[:1] == "T" and m.parts[1].kind == "P" else m for m in members]
        if link.root in ("or", "than", "instead") and not predicates.is_negative(self.sentence, members[0]):
            self._alternatives(link, members, context)
            return
        lender: Edge | None = None
        subject = context.subject
        for position, member in enumerate(members):
            own = replace(context, subject=subject)
            if member.kind != "P":
                self.visit(member, own)
                continue
            predicate, arguments = member.parts[0], member.arguments()
            if position and not _has(arguments, "sp"):
                own = replace(
                    own, origin="conjoined verb" if context.origin == "main clause" else context.origin
                )
                if lender is not None:
                    if predicates.is_doubtful_conjunct(self.sentence, lender, predicate, link):
                        continue
                    predicate, passive = predicates.inherit(self.sentence, lender, predicate, link)
                    arguments += [("p", subject)] if passive and subject else []
                    own = replace(
                        own, antecedent=None, condition=own.condition + self._conditions(members[0])
                    )
            elif position and not any(self.tags[e.head][0] == "W" for _, e in arguments):
                own = replace(own, antecedent=None)
            if not _has(arguments, "ocrax") or all(e.head < predicate.head for _, e in arguments):
                arguments += self._shared_arguments(predicate, members[position + 1 : position + 4])
            subject, lender = self.clause(predicate, arguments, own) or subject, predicate

    def _conditions(self, edge: Edge) -> tuple[int, ...]:
        return tuple(i for part in edge.parts if part.kind == "Tf" for i in part.words)

    def _shared_arguments(self, predicate: Edge, later: list[Edge]) -> Arguments:
        """What "designed" shares in "designed and built the bridge"."""
        for edge in later:
            if (
                edge.kind != "P"
                or _has(edge.arguments(), "sp")
                or self.tags[edge.head] != self.tags[predicate.head]
            ):
                break
            if edge.head - predicate.head <= 2 * len(later) + 1 and (
                shared := [a for a in edge.arguments() if a[1].head > edge.head]
            ):
                passive = self.tags[predicate.head] == "VBN"
                return (
                    shared
                    if passive or _has(shared, "o") and not predicates.is_intransitive(predicate)
                    else []
                )
        return []

    def _alternatives(self, link: Edge, members: list[Edge], context: Context) -> None:
        """Only one of them need be true, so they stay in one clause."""
        first, last = members[0], members[-1]
        if first.kind != "P" or last.kind != "P":
            return
        predicate, arguments = first.parts[0], first.arguments()
        if (
            all(len(m.parts) == 1 for m in members[1:-1])
            and not _has(last.arguments(), "sp")
            and all(e.head < predicate.head for _, e in arguments)
        ):
            others = sorted([*link.words, *(i for m in members[1:] for i in m.parts[0].words)])
            self.clause(
                join((atom(link.root, "Mn", others), predicate)), arguments + last.arguments(), context
            )
        elif arguments and arguments[-1][1].head > predicate.head:
            rest = atom(link.root, "C", sorted([*link.words, *(i for m in members[1:] for i in m.words)]))
            arguments[-1] = (arguments[-1][0], predicates.extended(arguments[-1][1], rest))
            self.clause(predicate, arguments, context)

    def clause(self, predicate: Edge, arguments: Arguments, context: Context) -> Edge | None:
        """Emits the clause and those inside it, and returns its subject."""
        lower, tags = self.lower, self.tags
        if not self.options.bare_verbs and (chain := predicates.chain(self.sentence, predicate, arguments)):
            subject = None
            for linked, merged in chain:
                subject = self.clause(linked, merged, context)
            return subject
        if context.antecedent is not None:
            arguments = self._resolve(predicate, arguments, context.antecedent)
        negative = predicates.is_negative(self.sentence, relation(predicate, arguments))
        past = context.past or any(tags[i] == "VBD" for i in predicate.words)
        condition = context.condition + self._conditions(relation(predicate, arguments))
        unreal = (
            negative or bool(condition) or any(tags[i] == "MD" or tags[i] == "TO" for i in predicate.words)
        )
        inner = Context("", context.attribution, context.condition, None, None, unreal, past)
        own = next(((role, edge) for role, edge in arguments if role in "sp"), None)
        subject = context.subject
        if own:
            done = own[1] is context.antecedent or own[1] is context.subject
            subject = own[1] if done else self.concept(own[1], inner, is_subject=True)
        # Whoever "was detected by staining" did no staining, so a passive's subject is lent to no participle.
        lends = (own[0] == "s" if own else True) and context.origin != "reduced relative"
        inner = replace(inner, condition=condition, subject=subject, lends_subject=lends)
        kept: Arguments = []
        for argument in arguments:
            if (own is None or argument is not own and argument[1] is not own[1]) and (
                found := self._argument(predicate, argument, inner, kept, context)
            ):
                kept.append(found)
        if subject is not None and not self._is_misparsed(predicate, subject, kept, context):
            passive = own[0] == "p" if own else predicates.is_passive(self.sentence, predicate)
            # Objects come first, then what follows the verb, then what was put before it.
            kept.sort(key=lambda a: (a[0] not in "iocr", a[1].head < predicate.head))
            if (
                lower[subject.head] == "there"
                and kept
                and kept[0][0] == "c"
                and len(kept) > 1
                and kept[1][1].kind[:2] == "Tp"
            ):
                subject = kept.pop(0)[1]
            implied = ""
            participle = tags[predicate.head] == "VBG" and predicate.root not in STATIVE
            if (
                (passive or participle)
                and predicates.lacks_auxiliary(predicate)
                and not self.options.bare_verbs
            ):
                dated = passive and any(role == "a" or _is_past_time(lower[edge.head]) for role, edge in kept)
                implied = predicates.form_of_be(self.sentence, subject, past or dated)
            if self.options.bare_verbs:
                predicate = predicates.bare(predicate)
            edge = relation(predicate, [("p" if passive else "s", subject), *kept])
            self.emit(edge, replace(context, condition=condition), implied, split=not negative)
        return subject

    def _is_misparsed(self, predicate: Edge, subject: Edge, arguments: Arguments, context: Context) -> bool:
        """An object between the subject and its verb, or a subject that begins with "which", is no English."""
        if self.lower[subject.words[0]] in ("which", "who", "whom"):
            return True
        return any(
            role in "oc" and subject.head < e.head < predicate.head and e is not context.antecedent
            for role, e in arguments
        )

    def emit(self, edge: Edge, context: Context, implied: str = "", *, split: bool = True) -> None:
        for part in split_lists(self.sentence, edge) if split and self.options.lists else (edge,):
            self.clauses.append(
                Clause(part, context.origin, list(context.attribution), list(context.condition), implied)
            )

    def _argument(
        self,
        predicate: Edge,
        argument: tuple[str, Edge],
        context: Context,
        earlier: Arguments,
        outer: Context,
    ) -> tuple[str, Edge] | None:
        """Visits an argument, and returns what is left of it for the clause itself."""
        role, edge = argument
        if edge is outer.antecedent:
            return argument
        if role == "j":
            return None
        fronted_sentence = role == "r" and edge.head < predicate.head and not self._reports(predicate, edge)
        if role == "t" or fronted_sentence:
            self.visit(edge, replace(outer.within("main clause"), past=False))
            return None
        if (
            edge.kind[:2] == "Tp"
            and edge.parts[0].root == "from"
            and predicate.root in PREVENTING
            and edge.parts[1].type[0] == "R"
        ):
            return "r", edge  # "prevented the crew" says nothing without it.
        if role == "r" or edge.type[0] == "R":
            self._complement(predicate, edge, context, earlier)
            return "r" if role == "o" else role, edge
        if edge.type[0] == "S":
            found = self._specifier(predicate, edge, context, role)
            return (role, found) if found else None
        copula = role == "c" and predicate.root in BEING
        described = context.subject if copula and not context.unreal and self.options.minimal else None
        return "c" if role in "sp" else role, self.concept(
            edge, context, cut=self.options.minimal and not context.unreal, described=described, copula=copula
        )

    def _reports(self, predicate: Edge, clause: Edge) -> bool:
        """Whether a clause before the verb is what it reports, and not a sentence of its own."""
        return predicate.root in REPORTING and ";" not in self.lower[clause.words[-1] : predicate.head]

    def _claimant(self, predicate: Edge, context: Context) -> tuple[int, ...]:
        return (*context.attribution, *(context.subject.words if context.subject else ()), *predicate.words)

    def _complement(self, predicate: Edge, edge: Edge, context: Context, earlier: Arguments) -> None:
        """A clause that is the object of a verb is that verb's claim, not the text's."""
        between = [e for role, e in earlier if role in "oci" and len(e.words) <= 6]
        finite = predicates.is_finite(self.sentence, edge)
        claimant = (*self._claimant(predicate, context), *(i for e in between if finite for i in e.words))
        if finite or self.options.bare_verbs:
            objects = [e for role, e in earlier if role == "o"]
            subject = None if finite else objects[0] if objects else context.subject
            self.visit(
                edge,
                replace(
                    context.within("reported clause" if finite else "controlled verb", subject),
                    attribution=claimant,
                ),
            )
        else:
            self._nouns_only(edge, context)

    def _nouns_only(self, edge: Edge, context: Context) -> None:
        """Takes the appositions and relative clauses from a clause that is not itself asserted."""
        for part in edge.parts[1:]:
            if part.type[0] == "C":
                self.concept(part, replace(context, unreal=True))
            else:
                self._nouns_only(part, context)

    def _specifier(self, predicate: Edge, edge: Edge, context: Context, role: str = "x") -> Edge | None:
        kind = edge.kind
        if kind[0] != "T":
            parts = [
                self._specifier(predicate, p, context) or p if p.type[0] == "S" else p for p in edge.parts[1:]
            ]
            return join([edge.parts[0], *parts], edge.roles)
        trigger, inside = edge.parts
        fronted = edge.head < predicate.head
        if inside.type[0] == "C":
            if trigger.root == "in" and inside.root == "order" and len(inside.words) > 2:
                self._nouns_only(inside, context)
                return join((atom("_", "Ti"), atom("order", "R", edge.words)))
            if trigger.root == "according" or (
                kind == "Tb"
                and (
                    inside.root in LINKERS
                    and (fronted or not inside.parts)
                    or inside.root == "respectively"
                    or self.tags[inside.head] == "WRB"
                )
            ):
                return None
            if (
                inside.root in LINKING_NOUNS
                and len(inside.words) <= 3
                and (fronted or self.lower[edge.words[0] - 1] == ",")
            ):
                return None
            return replaced(
                edge, 1, self.concept(inside, context, cut=self.options.minimal and not context.unreal)
            )
        finite = predicates.is_finite(self.sentence, inside)
        habitual = trigger.root in ("when", "once", "until", "where", "after") and not predicates.is_past(
            self.sentence, inside
        )
        if kind == "Tf" or (finite and habitual):
            self.visit(inside, replace(context.within("conditional clause"), condition=tuple(edge.words)))
            return None if kind == "Tf" else edge
        if finite:
            happened = trigger.root not in UNREALISED and kind[:2] != "Tp"
        else:
            marked = trigger.root in GERUND_PREPOSITIONS and context.lends_subject
            happened = (marked or kind == "Tg") and not context.unreal
        if happened:
            condition = context.condition if not finite else ()
            self.visit(
                inside,
                replace(
                    context.within(
                        "adverbial clause" if finite else "participle", None if finite else context.subject
                    ),
                    condition=condition,
                ),
            )
        elif self.options.bare_verbs:
            claimant = (*self._claimant(predicate, context), *trigger.words)
            self.visit(inside, replace(context.within("purpose", context.subject), attribution=claimant))
        else:
            self._nouns_only(inside, context)
        loose = fronted or self.lower[edge.words[0] - 1] == ","
        return (
            None if role == "x" and (kind == "Tk" and finite or kind == "Tg" and (loose or finite)) else edge
        )

    def _resolve(self, predicate: Edge, arguments: Arguments, antecedent: Edge) -> Arguments:
        """Puts the antecedent in the place of the relative pronoun, or of the gap."""
        for position, (role, edge) in enumerate(arguments):
            if edge.words and edge.words[0] < predicate.head and (filled := self._fill(edge, antecedent)):
                rest = arguments[:position] + arguments[position + 1 :]
                return (
                    rest
                    if self.tags[edge.head] == "WRB"
                    else [*rest[:position], (role, filled), *rest[position:]]
                )
        if not _has(arguments, "sp"):
            return [("p" if predicates.is_passive(self.sentence, predicate) else "s", antecedent), *arguments]
        if (
            _has(arguments, "ocrp")
            and not predicates.is_stranded(predicate)
            or antecedent.root in NOT_OBJECTS
        ):
            return arguments
        return [*arguments, ("o", antecedent)]

    def _fill(self, edge: Edge, antecedent: Edge) -> Edge | None:
        if not edge.parts:
            return (
                antecedent
                if edge.head >= 0
                and (self.tags[edge.head] in ("WDT", "WP", "WRB") or edge.root == "that")
                and edge.type[0] == "C"
                else None
            )
        if edge.kind[0] == "M" and edge.parts[0].root == "whose":
            return join((ATTACHED, edge, antecedent))
        if edge.kind[0] in "TB" and (filled := self._fill(edge.parts[-1], antecedent)):
            return replaced(edge, len(edge.parts) - 1, filled)
        return None

    def concept(
        self,
        edge: Edge,
        context: Context,
        *,
        is_subject: bool = False,
        cut: bool = False,
        described: Edge | None = None,
        copula: bool = False,
    ) -> Edge:
        """Emits the clauses inside a noun phrase, and returns it without those that it does not need."""
        if not edge.parts:
            return edge
        kind = edge.kind
        if edge.type[0] != "C":
            self._nouns_only(edge, context)
            return edge
        if kind[0] == "M":
            inside = self.concept(edge.parts[1], context)
            return edge if inside is edge.parts[1] else replaced(edge, 1, inside)
        if kind in ("Ja", "Jp", "Jr", "Jn"):
            core = self.concept(
                edge.parts[1], context, is_subject=is_subject, cut=cut, described=described, copula=copula
            )
            return self._described(edge, core, context, is_subject, cut, described, copula)
        parts = [
            self.concept(
                part, context, is_subject=is_subject and i == 0, cut=cut and kind != "Bq" and not copula
            )
            for i, part in enumerate(edge.parts[1:])
        ]
        if kind == "Jx" and edge.parts[2].kind == "Tc" and predicates.is_finite(self.sentence, edge.parts[2]):
            self._nouns_claim(edge.parts[1], edge.parts[2], context)
        edge = join([edge.parts[0], *parts], edge.roles)
        if kind[0] == "B":
            if self._states(edge, context, copula):
                self.emit(edge, replace(context, origin="noun", condition=()), split=kind == "Bi")
            if kind == "Bi" and self.lower[edge.parts[0].words[0] - 1] == ",":
                return parts[0]
        return edge

    def _states(self, edge: Edge, context: Context, copula: bool) -> bool:
        """Whether a builder says something that holds outside its clause."""
        lower, tags = self.lower, self.tags
        first, second = edge.parts[1:]
        if lower[edge.words[0]] in NEGATORS:
            return False
        if edge.kind == "Bp":
            ranked = any(lower[i] in RANKS or tags[i] == "JJS" for i in second.words)
            return tags[first.head].startswith("NNP") and first.root not in MONTHS and not ranked
        if edge.kind == "Bl" and edge.parts[0].words:
            known = (
                tags[first.head].startswith("NNP")
                or tags[first.words[0]] in ("PRP$", "CD")
                or lower[first.words[0]] == "the"
            )
            return known and not copula and not context.unreal
        return edge.kind in ("Bt", "Bl") or not context.unreal

    def _nouns_claim(self, noun: Edge, clause: Edge, context: Context) -> None:
        """The clause of "the rumour that …" or "is afraid that …" belongs to that word."""
        self.visit(
            clause,
            replace(context.within("reported clause"), attribution=(*context.attribution, *noun.words)),
        )

    def _described(
        self,
        edge: Edge,
        core: Edge,
        context: Context,
        is_subject: bool,
        cut: bool,
        described: Edge | None,
        copula: bool,
    ) -> Edge:
        """Handles a noun with its apposition or relative clause."""
        kind, other = edge.kind, edge.parts[2]
        opener = self.lower[core.words[0]]
        generic = opener in GENERIC or (
            context.unreal
            and opener not in ("the", "this", "these")
            and not self.tags[core.head].startswith("NNP")
        )
        generic = generic or (
            is_subject
            and not context.past
            and self.tags[core.head] == "NNS"
            and opener != "the"
            and self.tags[core.words[0]] not in ("CD", "PRP$", "DT")
        )
        asserted = (kind != "Jr" or not generic) and opener not in NEGATIVE_QUANTIFIERS
        free = replace(context, condition=()) if kind != "Jr" else context
        # "Lumen is a firm that makes lamps" says that Lumen makes lamps.
        names_it = described and opener in ("a", "an") and self.tags[described.head] != "DT"
        own_subject = (
            any(role in "sp" and self.tags[part.head][0] != "W" for role, part in other.arguments())
            if other.kind == "P"
            else False
        )
        antecedent = described if described and names_it and not own_subject else core
        if other.type[0] == "C":
            description = self.concept(
                other,
                replace(free, unreal=False),
                cut=self.options.minimal,
                described=core if self.options.minimal else None,
                copula=True,
            )
            labelled = (
                self.lower[other.words[0] - 1] in (":", ";") or self.tags[other.head] == "CD" or self.verbless
            )
            if asserted and not labelled and (kind != "Jp" or self._is_other_name(core, description)):
                self._is(core, description, free.within("bracket" if kind == "Jp" else "apposition"))
        elif other.kind[:1] == "T" and other.parts[1].type[0] == "C":
            self.concept(other.parts[1], free)
        elif other.kind[:1] == "T" and core.root in REPORTING and predicates.is_complete(other.parts[1]):
            self._nouns_claim(core, other, context)
            asserted = False
        elif predicates.is_infinitive(self.sentence, other):
            if self.options.bare_verbs:
                self.visit(
                    other,
                    replace(
                        free.within("purpose", antecedent=core),
                        attribution=(*context.attribution, *core.words),
                    ),
                )
            else:
                self._nouns_only(other, context)
            asserted = False
        elif asserted:
            finite = predicates.is_finite(self.sentence, other)
            self.visit(
                other,
                free.within("relative clause" if finite else "reduced relative", antecedent, antecedent),
            )
        else:
            self._nouns_only(other, context)
        ranked = any(self.lower[i] in RANKS or self.tags[i] == "JJS" for i in core.words)
        needless = (
            cut
            and asserted
            and not ranked
            and self.tags[other.head] != "VBG"
            and self.tags[core.head].startswith("NN")
            and (not copula or opener in ("a", "an"))
        )
        return core if kind != "Jr" or needless else join((edge.parts[0], core, other))

    def _is_other_name(self, noun: Edge, bracketed: Edge) -> bool:
        """Brackets hold dates, sounds and references too. Only an abbreviation is surely the same thing."""
        word = self.sentence.words[bracketed.head]
        initials = {self.lower[i][0] for i in noun.words}
        return not bracketed.parts and word.isupper() and len(word) > 1 and word[0].lower() in initials

    def _is(self, noun: Edge, description: Edge, context: Context) -> None:
        """An apposition, with the name as its subject."""
        if (
            self.tags[description.head].startswith("NNP")
            and self.tags[noun.head] == "NN"
            and context.origin == "apposition"
        ):
            noun, description = description, noun
        edge = relation(atom("is", "P"), [("s", noun), ("c", description)])
        self.emit(edge, context, predicates.form_of_be(self.sentence, noun, past=False))


def _is_past_time(word: str) -> bool:
    return word in ("yesterday", "ago", "week", "month", "year") or (len(word) == 4 and word.isdigit())


def _has(arguments: Arguments, roles: str) -> bool:
    return any(role in roles for role, _ in arguments)
