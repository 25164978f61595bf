"""The word classes that building and decomposing hyperedges need."""

from spacy_oie.finishing.lexicon import verbs, words

TITLES = words(
    "president minister senator sen. governor gov. mayor king queen prince princess emperor pope professor prof. "
    "judge justice captain capt. general gen. colonel col. lieutenant lt. sergeant admiral chairman chairwoman "
    "director secretary ceo chancellor ambassador bishop archbishop cardinal commissioner representative rep. "
    "congressman congresswoman officer inspector superintendent coach chief premier leader spokesman "
    "spokeswoman spokesperson attorney manager executive editor sultan duke"
)
#: A name that ends in one of these is no person's, whatever title it begins with.
INSTITUTIONS = words(
    "street road avenue square park island islands county university college school hospital department "
    "committee council assembly board office court party motors electric mills dynamics company inc. corp. "
    "act order award prize cup hall center centre stadium bridge airport station war election staff"
)
#: Straight after a verb, these usually complete it: "led to", "served as".
COMPLETING = words("to into for with of from as on upon about against")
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
TIMES = MONTHS | words(
    "time times day days week weeks month months year years decade decades century centuries morning afternoon "
    "evening night today yesterday tomorrow hour hours period season summer winter spring autumn weekend"
)
PLACE_PREPOSITIONS = words("in at near from of to outside")
PREPOSITIONAL_NOUNS = words(
    "front behalf addition response accordance means exchange spite charge "
    "favour favor terms top connection relation regard respect"
)
#: Adverbs that link sentences and belong to no triple.
LINKERS = words(
    "however moreover furthermore therefore thus hence nevertheless nonetheless meanwhile additionally "
    "consequently accordingly indeed instead besides likewise similarly though so then also finally overall "
    "anyway yet still otherwise importantly interestingly notably unfortunately fortunately too well"
)
#: Adverbs that make no object.
VAGUE_ADVERBS = words("respectively now here there below above only again ever just general particular")
CONCESSIONS = words("although though whereas while whilst albeit")
#: A clause after one of these is not said to have happened.
UNREALISED = words("before lest whether so that order without instead rather than for like")
#: A gerund after one of these is something that the subject did.
GERUND_PREPOSITIONS = words("after by while since upon despite besides when although though")
BEING = verbs("be/is/are/was/were/been/am/'s/'re become/became remain")
#: Participles that take no "is" before them.
STATIVE = words(
    "being having involving relating including containing regarding consisting comprising concerning resembling"
)
PREVENTING = verbs("prevent stop/stopped keep/kept bar/barred ban/banned prohibit discourage deter/deterred block")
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
