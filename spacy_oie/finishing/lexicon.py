"""The closed classes of English words that decide what a sentence asserts."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def verbs(text: str) -> frozenset[str]:
    """The regular forms of each verb. Irregular ones follow it after slashes."""
    forms = set()
    for entry in text.split():
        verb, *irregular = entry.split("/")
        stem = verb[:-1] if verb.endswith("e") and not verb.endswith("ee") else verb
        if verb.endswith("y") and verb[-2] not in "aeiou":
            forms |= {verb[:-1] + "ies", verb[:-1] + "ied"}
        else:
            forms.add(verb + ("es" if verb.endswith(("s", "sh", "ch", "x")) else "s"))
            forms |= set() if irregular else {verb.removesuffix("e") + "ed"}
        forms |= {verb, stem + "ing", *irregular}
    return frozenset(forms)


BE = words("be am is are was were been being 's 're 'm")
AUXILIARIES = BE | words("have has had having 've do does did get gets got")
MODALS = words("may might can could shall should must will would ought cannot ca wo sha 'll 'd")
NEGATIVE_ADVERBS = words("not n't nt never neither nor hardly scarcely barely rarely seldom cannot nowhere")
NEGATIVE_QUANTIFIERS = words("no none nobody nothing neither few zero noone")
NEGATORS = NEGATIVE_ADVERBS | NEGATIVE_QUANTIFIERS | {"without"}
HEDGES = words(
    "allegedly reportedly supposedly purportedly reputedly ostensibly apparently seemingly presumably probably "
    "possibly perhaps maybe likely unlikely potentially arguably conceivably hopefully almost nearly "
    "sometimes occasionally usually often generally typically formerly falsely wrongly"
)
#: The hedges that say how sure a claim is, not how often it holds.
DOUBTS = HEDGES - words("sometimes occasionally usually often generally typically formerly")
FILLERS = words("also still yet ever even just always already then now again once longer no soon very either")

#: "X failed to Y" and "X avoided Ying" mean that X did not.
NEGATIVE_VERBS = verbs(
    "fail refuse decline neglect forget/forgot/forgotten avoid cease omit/omitted refrain abstain "
    "stop/stopped quit/quit prevent prohibit forbid/forbade/forbidden ban/banned bar/barred"
) | words("unable unwilling incapable")
#: After these, a verb is not asserted.
NONFACTUAL = (
    NEGATIVE_VERBS
    | words("able about due going supposed willing reluctant set meant thought said")
    | verbs(
        "seem appear tend want wish hope plan/planned/planning intend aim try attempt seek/sought promise "
        "threaten pretend claim expect agree offer propose consider need prefer/preferred vow deny allege "
        "believe schedule struggle decide rumour rumor report suspect accuse risk imagine"
    )
)
HEDGING_VERBS = verbs("seem appear tend")

#: Verbs that can only introduce a claim.
SAYING = verbs(
    "say/said tell/told deny allege believe think/thought insist argue suggest assert contend speculate "
    "suppose assume imagine pretend predict testify admit/admitted/admitting concede announce propose "
    "hypothesize hypothesise postulate reckon presume imply warn complain wonder recommend deem"
) | words(
    "claimed claiming doubted doubting hoped hoping feared fearing suspected stated stating reported wished "
    "estimated dreamed dreamt disputed confirmed confirm confirms expected expects expect ensure ensures"
)
#: Words that introduce a claim when "that", "whether" or a quotation follows.
REPORTING = (
    SAYING
    | verbs(
        "claim doubt hope fear suspect state report wish estimate dream dispute note add write/wrote/written "
        "explain maintain declare conclude indicate show/showed/shown find/found feel/felt hear/heard "
        "know/knew/known ask reply respond answer recall remark comment observe acknowledge agree promise "
        "demand request require urge rule hold/held prove demonstrate reveal determine decide mean/meant "
        "worry refute reject question guess forecast swear/swore tweet shout cry seem appear lie boast "
        "guarantee warrant stress emphasize emphasise mention understand/understood learn discover"
    )
    | words(
        "rumour rumours rumor rumors allegation allegations belief idea notion theory hypothesis myth "
        "suggestion suggestions assertion accusation accusations assumption speculation possibility chance "
        "risk evidence proof sign indication suspicion statement view argument concern concerns misconception "
        "possible impossible likely unlikely probable false untrue true unclear doubtful uncertain sure "
        "certain convinced afraid case"
    )
)

PREPOSITIONS = words(
    "about above across after against along alongside amid among around as at before behind below beneath "
    "beside between beyond by despite during except for from in inside into like near of off on onto outside "
    "over per since than through throughout to toward towards under until upon via with within without"
)
#: After a preposition, these link sentences: "for example", "in fact".
LINKING_NOUNS = words("example instance addition fact contrast particular course turn hand result general words")
SUBORDINATORS = words("because when while whenever where until till although though whereas")
PERSONAL_SUBJECTS = words("i you he she it we they")
PRONOUNS = PERSONAL_SUBJECTS | words("me him her us them this that these those there")
RELATIVE_PRONOUNS = words("who whom which that whose")
DETERMINERS = words("a an the this that these those my your his her its our their all any some every each no")
QUOTES = words("\" ' `` '' « »")
PAUSES = words(", ; : . ! ? ( ) [ ] — – -- ...")
