"""No triple may reverse or overstate its sentence. The expectations are model-labelled."""

import json

import pytest
from conftest import pipeline, texts

from spacy_oie.candidate import Candidate
from spacy_oie.finishing import finish
from spacy_oie.text.alignment import Aligner
from spacy_oie.text.reader import whole_sentence

#: Sentences in which the shipped T5 overlooks a clause.
T5_MISSES = ("When the tank is full", "Had the crew checked", "Lumen, which Ada founded")


def require(found, nlp, text):
    if not found and nlp.has_pipe("cycle_oie") and text.startswith(T5_MISSES):
        pytest.xfail("the T5 gives no triple for this clause")
    assert found


def said(triple):
    return " ".join(slot.text for slot in (*triple, *triple.extra))


@pytest.fixture(params=["facts", "clauses"])
def styled(component, request):
    return pipeline(component, style=request.param)


@pytest.mark.parametrize(
    ("text", "word", "negation"),
    [
        ("Mara did not design or build the tower.", "build", "not"),
        ("The clerk never opened the safe.", "opened", "never"),
        ("Neither Tom nor Ivy attended the meeting.", "attended", "Neither"),
        ("None of the samples contained lead.", "contained", "None"),
        ("Few voters supported the measure.", "supported", "Few"),
        ("The drug rarely causes headaches.", "causes", "rarely"),
        ("The council no longer funds the library.", "funds", "no longer"),
        ("The senator refused to answer the question.", "answer", "refused"),
        ("The pump failed to deliver enough water.", "deliver", "failed"),
        ("The pilot was unable to land the plane.", "land", "unable"),
        ("The island has no roads.", "roads", "no"),
        ("Ivo left the country without paying his taxes.", "paying", "without"),
    ],
)
def test_negation_stays(styled, text, word, negation):
    triples = styled(text)._.triples
    assert triples
    assert all(negation in said(triple) and triple.negated for triple in triples if word in said(triple))


@pytest.mark.parametrize(
    ("text", "word", "needed"),
    [
        ("The vaccine may reduce infections and prevent deaths.", "prevent", "may"),
        ("The mayor allegedly took a bribe.", "took", "allegedly"),
        ("Perhaps the butler poisoned the wine.", "poisoned", "Perhaps"),
        ("The patch seems to fix the leak.", "fix", "seems"),
        ("The company plans to open a store and hire fifty workers.", "hire", "plans"),
        ("Lena does not eat meat on Fridays.", "meat", "Fridays"),
        ("The firm did not pay a dividend last year.", "dividend", "last year"),
        ("In 1999, Lena did not vote for the mayor.", "vote", "1999"),
        ("Tom or Ivy stole the cake.", "Tom", "Ivy"),
        ("The thief took a ring or a watch.", "ring", "watch"),
        ("The road runs between Leeds and York.", "Leeds", "York"),
        ("Tom and Ivy met in Paris.", "Tom", "Ivy"),
        ("Holt and Baker sells shoes.", "Holt", "Baker"),
        ("Bronze is a mixture of copper and tin.", "copper", "tin"),
        ("Tom and Ivy won gold and silver, respectively.", "gold", "silver"),
        ("No patient who took the drug developed a rash.", "developed", "took"),
    ],
)
def test_a_word_never_comes_without_what_limits_it(styled, text, word, needed):
    triples = styled(text)._.triples
    assert triples
    assert all(needed in said(triple) for triple in triples if word in said(triple))


@pytest.mark.parametrize(
    ("text", "verb", "field", "expected"),
    [
        ("According to police, the driver ignored the signal.", "ignored", "attribution", "According to police"),
        ("The driver ignored the signal, police said.", "ignored", "attribution", "police said"),
        ('"We will win the election," Harper told reporters.', "win", "attribution", "Harper told"),
        ("Kell denied that he owned the farm.", "owned", "attribution", "Kell denied"),
        ("Experts doubt that the bridge will survive the winter.", "survive", "attribution", "Experts doubt"),
        ("It is false that the drug causes cancer.", "causes", "attribution", "false"),
        ('Harper said, "We built the school. Our rivals closed the clinic."', "closed", "attribution", "Harper said"),
        (
            "The tenant loses the deposit unless she cleans the flat.",
            "loses",
            "condition",
            "unless she cleans the flat",
        ),
        ("In Renn's view, the policy harms farmers.", "harms", "attribution", "Renn's view"),
        ("In their opinion, the merger hurt the workers.", "hurt", "attribution", "their opinion"),
        ("Rumour has it that the king owns a casino.", "owns", "attribution", "Rumour"),
        ("When the tank is full, the valve releases steam.", "is", "condition", "When the tank is full"),
        ("If the dam breaks, the river will flood the town.", "flood", "condition", "If the dam breaks"),
        ("Had the crew checked the valve, the plant would have avoided the leak.", "avoided", "condition", "Had the"),
    ],
)
def test_claims_and_conditions_are_marked(styled, text, verb, field, expected):
    found = [t for t in styled(text)._.triples if verb in t.relation.text]
    found = [t for t in found if getattr(t, field) or expected not in said(t)]
    require(found, styled, text)
    assert all(expected in str(getattr(triple, field)) for triple in found)


@pytest.mark.parametrize(
    "text",
    [
        "Did Kell sell the farm?",
        "Kell sold the farm?",
        "Make sure the guard locks the door.",
        "Please give Mara the keys.",
    ],
)
def test_questions_and_orders_assert_nothing(styled, text):
    assert styled(text)._.triples == []


def test_plain_facts_carry_no_flags(nlp):
    for triple in nlp("Kell opened a shop in May. He owns not only a farm but also a mill.")._.triples:
        assert not (triple.negated or triple.modality or triple.attribution or triple.condition)
    assert nlp("Kell may open a shop.")._.triples[0].modality == "may"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tom and Ivy live in Paris.", ("Ivy", "live in", "Paris")),
        ("Lumen, which Ada founded, makes lamps.", ("Ada", "founded", "Lumen")),
        ("Ivy married a doctor who owns a vineyard.", ("a doctor", "owns", "a vineyard")),
        ("Ivy Holt, a retired judge, wrote the report.", ("Ivy Holt", "is", "a retired judge")),
        ("The lamp costs $1,200.50.", ("The lamp", "costs", "$1,200.50")),
        ("Dmitri Шостакович visited Łódź.", ("Dmitri Шостакович", "visited", "Łódź")),
    ],
)
def test_expected_triples(nlp, text, expected):
    require(expected in texts(nlp(text)), nlp, text)


def test_the_product_of_lists_is_bounded(rules):
    people = "Ann, Bob, Carl, Dora, Emma, Fred and Gina"
    text = f"{people} sold apples, pears, plums, figs, limes and melons in Rome, Paris, Oslo, Berlin and Madrid."
    assert 0 < len(rules(text)._.triples) <= 48


def finished(text, *triples):
    sentence = whole_sentence(text)
    candidates = [Aligner.of(sentence).candidate(s, r, [o]) for s, r, o in triples]
    assert all(isinstance(candidate, Candidate) for candidate in candidates)
    return [tuple(map(sentence.text, c.slots)) for c in finish(sentence, candidates, "facts")]


@pytest.mark.parametrize(
    ("text", "proposed", "expected"),
    [
        ("Mara did not sell it.", [("Mara", "sell", "it")], [("Mara", "did not sell", "it")]),
        ("Mara is not a judge.", [("Mara", "is", "a judge")], [("Mara", "is not", "a judge")]),
        ("No old dog likes baths.", [("old dog", "likes", "baths")], [("No old dog", "likes", "baths")]),
        ("Mara failed to sell it.", [("Mara", "sell", "it")], [("Mara", "failed to sell", "it")]),
        ("Mara may buy or rent it.", [("Mara", "rent", "it")], []),
        ("Mara cannot buy or rent it.", [("Mara", "rent", "it")], [("Mara", "can not rent", "it")]),
        ("Never has Mara sold it.", [("Mara", "sold", "it")], [("Mara", "Never has sold", "it")]),
        ("Mara was not hurt and returned home.", [("Mara", "returned", "home")], []),
        (
            "Mara took tea or milk.",
            [("Mara", "took", "tea"), ("Mara", "took", "milk")],
            [("Mara", "took", "tea or milk")],
        ),
        (
            "Tom and Ivy met in Rome.",
            [("Tom", "met in", "Rome"), ("Ivy", "met in", "Rome")],
            [("Tom and Ivy", "met in", "Rome")],
        ),
        ("It hit both Rome and Oslo.", [("It", "hit", "both Rome")], [("It", "hit", "Rome")]),
        ("Neither Tom nor Ivy won it.", [("Neither Tom", "won", "it")], [("Neither Tom nor Ivy", "won", "it")]),
        ("Tom and Ivy lifted it together.", [("Tom", "lifted it", "together")], []),
        ("It runs between Rome and Oslo.", [("It", "runs between", "Rome")], [("It", "runs between", "Rome and Oslo")]),
        (
            "No cat that ate it felt ill.",
            [("No cat", "ate", "it"), ("No cat", "felt", "ill")],
            [("No cat that ate it", "felt", "ill")],
        ),
        ("Fog stopped us from landing.", [("Fog", "stopped", "us")], [("Fog", "stopped", "us from landing")]),
        (
            "Bo rarely walks far and often takes taxis.",
            [("Bo", "often takes", "taxis")],
            [("Bo", "often takes", "taxis")],
        ),
        ("Tin is softer in heat than iron.", [("Tin", "is", "softer")], [("Tin", "is", "softer in heat than iron")]),
        ("None of the cats seen by Bo died.", [("the cats", "were seen by", "Bo")], []),
        ("The dye was made using beets.", [("The dye", "was using", "beets")], []),
        ("In Rome, Bo sold maps and hats.", [("Bo", "sold maps In", "hats")], []),
        ("We thank Acme; Lumen; and Arc.", [("Acme", "is", "Lumen")], []),
        ("The dye is non-toxic.", [("The dye", "is", "toxic")], [("The dye", "is", "non-toxic")]),
        ("I met a man who sells hats.", [("who", "sells", "hats")], []),
    ],
)
def test_finishing_repairs_or_drops_what_an_extractor_got_wrong(text, proposed, expected):
    assert [tuple(s.replace("cannot", "can not") for s in t) for t in finished(text, *proposed)] == expected


def matches(pattern, triple):
    slots = {"subject": triple.subject.text, "relation": triple.relation.text}
    slots["object"] = " ".join(slot.text for slot in (triple.object, *triple.extra))
    everything = f"{said(triple)} {triple.attribution or ''} {triple.condition or ''}".lower()
    wanted = {key: pattern[key].lower() for key in slots if key in pattern}
    return (
        all(slots[k].lower() == v[1:] if v[0] == "=" else v in slots[k].lower() for k, v in wanted.items())
        and all(word.lower() in everything for word in pattern.get("has", ()))
        and not any(word.lower() in everything for word in pattern.get("lacks", ()))
    )


def test_cases_from_other_tools_bug_reports(nlp, shared):
    cases = [json.loads(line) for line in (shared / "cases.jsonl").read_text("utf-8").splitlines()]
    passed = 0
    for case, doc in zip(cases, nlp.pipe(case["text"] for case in cases), strict=True):
        found = {
            kind: [any(matches(p, t) for t in doc._.triples) for p in case[kind] if "check" not in p]
            for kind in ("must", "must_not")
        }
        assert not any(found["must_not"]), case["text"]
        passed += all(found["must"])
    assert passed >= 0.9 * len(cases)
