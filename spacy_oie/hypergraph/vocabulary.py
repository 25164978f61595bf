"""The word classes that building and decomposing hyperedges need."""

from spacy_oie.finishing.lexicon import verbs, words

TITLES = words(
    "president minister senator sen. governor gov. mayor king queen prince princess emperor pope professor prof. "
    "judge justice captain capt. general gen. colonel col. lieutenant lt. sergeant admiral chairman chairwoman "
    "director secretary ceo chancellor ambassador bishop archbishop cardinal commissioner representative rep. "
    "congressman congresswoman officer inspector superintendent coach chief premier leader spokesman "
    "spokeswoman spokesperson attorney manager executive editor sultan duke"
)
#: Before "of", these measure the next noun, which alone would say something else.
QUANTITIES = words(
    "% percent cent number numbers amount lot lots plenty majority minority half third quarter rest remainder "
    "dozens hundreds thousands millions billions kind kinds sort sorts type types variety range series couple "
    "lack absence none much many most some all each both few several any more less"
)
#: With these a noun needs its phrase: "the largest city in Texas" is not "the largest city".
RANKS = words("first second third fourth fifth last only same next sole main top leading most least best")
MONTHS = words(
    "january february march april may june july august september october november december jan. feb. aug. sept. "
    "oct. nov. dec. monday tuesday wednesday thursday friday saturday sunday"
)
PLACE_PREPOSITIONS = words("in at near from of to outside")
#: Adverbs that link sentences and belong to no triple.
LINKERS = words(
    "however moreover furthermore therefore thus hence nevertheless nonetheless meanwhile additionally "
    "consequently accordingly indeed instead besides likewise similarly though so then also finally overall "
    "anyway yet still otherwise importantly interestingly notably unfortunately fortunately too well"
)
LINKING_NOUNS = words("example instance addition fact contrast particular course turn hand result")
CONCESSIONS = words("although though whereas while whilst albeit")
#: A clause after one of these is not said to have happened.
UNREALISED = words("before lest whether so that order without instead rather than for like")
#: A gerund after one of these is something that the subject did.
GERUND_PREPOSITIONS = words("after by while since upon despite besides")
BEING = verbs("be/is/are/was/were/been/am/'s/'re become/became remain")
#: A relative clause after one of these picks out cases, and does not say that any exist.
GENERIC = words("no any every each anyone anybody anything everyone nobody nothing none those whoever someone all few")
NOT_OBJECTS = words("time day year moment way reason place period week month night")
#: Lists that are one name.
FIXED_PAIRS = {
    ("trinidad", "tobago"),
    ("bosnia", "herzegovina"),
    ("antigua", "barbuda"),
    ("newfoundland", "labrador"),
    ("research", "development"),
    ("rock", "roll"),
    ("terms", "conditions"),
    ("black", "white"),
}
