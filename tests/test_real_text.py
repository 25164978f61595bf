"""Text as it really comes."""

import textwrap

import pytest
from conftest import COMPONENTS, dicts, pipeline, texts
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_oie.candidate import IMPLIED
from spacy_oie.text.layout import passages

PROSE = (
    "Ada Byron founded Lumen and Arc in 1999. The firm, which makes bicycle lamps, did not pay a dividend last "
    "year. Analysts said that Arc may buy a factory in Porto."
)
FRAGMENTS = [
    *"Ada Lumen the a mill not no never may said that who and or if founded is was of in to".split(),
    *"'s 12 3.5% Łódź 交響曲 😀".split(),
    *'( ) [7] " “ ” , ; : . ? - — | <and> </s> <extra_id_0> » https://example.org/a?b=c `x=1` ** #'.split(),
    *("\n", "\r\n", "\n\n", "\t", "\x00", "\x1b", "\u200b", "\u00a0", "•", "Ada built the mill", "THE MILL IS OLD"),
]
messy = st.lists(st.tuples(st.sampled_from(FRAGMENTS), st.sampled_from([" ", " ", " ", ""])), max_size=30).map(
    lambda pairs: "".join(word + space for word, space in pairs)
)


@pytest.mark.parametrize("width", [18, 31, 47, 72])
@pytest.mark.parametrize("newline", ["\n", "\r\n", " \n  "])
def test_wrapping_changes_no_triple(nlp, width, newline):
    assert texts(nlp(newline.join(textwrap.wrap(PROSE, width)))) == texts(nlp(PROSE)) != []


@pytest.mark.parametrize(
    "text",
    [
        "Early History\n\nOsk Tarvin repaired the bridge.",
        "# Early history\nOsk Tarvin repaired the bridge.",
        "History\nOsk Tarvin repaired the bridge.",
        "Jobs:\n- Osk Tarvin repaired the bridge\n- Spare parts",
        "• Osk Tarvin repaired the bridge\n• Spare parts",
        "\ufeffOsk Tarvin repaired the bridge.[7][8]",
        "Osk Tarvin[2] repaired the bridge [3].",
        "| 7 | Osk Tarvin repaired the bridge | 2 days |",
        "Osk Tarvin (/ˈɒsk/; born 1961) repaired the bridge (Fig. 2; Holt et al. 1999).",
        "<b>Osk Tarvin</b> repaired \x1b[32mthe bridge\x1b[0m.",
        "**Osk Tarvin** repaired\x00 the\tbridge.",
    ],
)
def test_layout_stays_out_of_the_triples(nlp, text):
    assert texts(nlp(text)) == [("Osk Tarvin", "repaired", "the bridge")]


def test_capitals_come_out_as_typed(nlp):
    assert texts(nlp("THE COUNCIL DID NOT APPROVE THE PLAN.")) == [("THE COUNCIL", "DID NOT APPROVE", "THE PLAN")]


def test_decomposed_accents_come_out_as_typed(nlp):
    assert texts(nlp("Zoe\u0308 Tarvin repaired the cafe\u0301.")) == [
        ("Zoe\u0308 Tarvin", "repaired", "the cafe\u0301")
    ]


def test_curly_quotes_come_out_as_typed(nlp):
    (triple,) = nlp("The council didn’t approve the plan.")._.triples
    assert (triple.relation.text, triple.negated) == ("didn’t approve", True)


def test_a_repeated_word_is_aligned_to_its_own_place(nlp):
    text = "The judge thanked the jury, and the jury thanked the judge."
    places = {(t.subject.offsets[0][0], t.relation.offsets[0][0], t.object.offsets[0][0]) for t in nlp(text)._.triples}
    assert places == {(0, 10, 18), (32, 41, 49)}


def test_a_long_sentence_is_read_to_its_end(nlp):
    text = "; ".join(f"the farmer sold {n} sheep" for n in range(100, 160)) + "."
    objects = {triple.object.text for triple in nlp(text)._.triples}
    assert len(objects & {f"{n} sheep" for n in range(100, 160)}) >= 50
    assert objects & {"158 sheep", "159 sheep"}


def test_a_document_of_100_000_characters(rules):
    doc = rules("\n\n".join([PROSE] * 620))
    assert len(doc.text) > 100_000
    assert doc._.triples[-1].object.offsets[0][0] > len(doc.text) - 40


@pytest.mark.parametrize("dep", ["conj", "prep", "ccomp", "appos", "amod", "relcl"])
@pytest.mark.parametrize("shape", ["chain", "star"])
def test_no_tree_is_too_deep_or_too_wide(rules, dep, shape):
    size = 3000
    heads = [0, *(range(size - 1) if shape == "chain" else [0] * (size - 1))]
    tags = ["VBD" if dep in ("ccomp", "relcl") else "NN"] * size
    doc = Doc(rules.vocab, ["sold"] * size, heads=heads, deps=["ROOT"] + [dep] * (size - 1), tags=tags)
    assert rules.get_pipe("hypergraph_oie")(doc)._.triples == []


def check(doc):
    triples = doc._.triples
    for triple in triples:
        start, end = triple.sentence.offsets[0]
        for slot in filter(None, (*triple, *triple.extra, triple.condition)):
            assert slot.text == " ".join([slot.implied] * bool(slot.implied) + [doc.text[a:b] for a, b in slot.offsets])
            assert all(start <= a < b <= end for a, b in slot.offsets)
            assert not slot.implied or (slot is triple.relation and slot.implied in IMPLIED)
            assert slot.text.strip(' .,;:()"-') and not set(slot.text) & set("\r\n\x00")
    assert len(set(triples)) == len(triples)
    assert dicts(Doc(doc.vocab).from_bytes(doc.to_bytes())) == dicts(doc)


@pytest.mark.parametrize("name", COMPONENTS)
@settings(max_examples=120)
@given(text=messy)
def test_offsets_slice_to_the_slot_and_storing_changes_nothing(name, text):
    check(pipeline(name)(text))


LABELS = "nsubj nsubjpass dobj prep pobj pcomp conj cc aux neg advcl ccomp xcomp relcl acl appos "
LABELS += "poss case mark det amod compound attr agent advmod punct dep"
TAGS = "NN NNS NNP VBD VBN VBG VB VBZ IN TO DT CC RB JJ WDT WRB PRP CD MD"


@pytest.mark.parametrize("style", ["facts", "clauses", "lsoie"])
@settings(max_examples=250)
@given(data=st.data())
def test_any_parse_at_all_is_handled(style, data):
    word = st.sampled_from("Ada mill sold not no and or of in if that who whose to said is , ( ) \" order 's".split())
    tokens = data.draw(
        st.lists(
            st.tuples(word, st.sampled_from(TAGS.split()), st.sampled_from(LABELS.split())), min_size=1, max_size=14
        )
    )
    words, tags, deps = map(list, zip(*tokens, strict=True))
    heads = list(range(len(words)))

    def attach(start, end, head):
        if start < end:
            root = data.draw(st.integers(start, end - 1))
            heads[root], deps[root] = (root, "ROOT") if head is None else (head, deps[root])
            for low, high in ((start, root), (root + 1, end)):
                cut = data.draw(st.integers(low, high))
                attach(low, cut, root)
                attach(cut, high, root)

    attach(0, len(words), None)
    nlp = pipeline("hypergraph_oie", style=style, min_confidence=0.0)
    doc = nlp.get_pipe("hypergraph_oie")(Doc(nlp.vocab, words, tags=tags, deps=deps, heads=heads))
    check(doc)
    doc[:]._.hyperedge  # noqa: B018


@given(text=st.one_of(messy, st.text(max_size=80)))
def test_passages_point_at_their_own_characters(text):
    for passage in passages(text):
        for character, offset in zip(passage.text, passage.offsets, strict=True):
            assert character == " " or not character.isascii() or character.lower() == text[offset].lower()
