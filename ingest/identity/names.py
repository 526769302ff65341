"""Where the name of a company or a person ends, and whether some capitalised words are a name at all."""

import re

from retrieval.contract_text import Span
from retrieval.names import LEGAL_FORMS

_LONGEST_NAME = 14  # words


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_BODIES = _words("""
    bank trust fund funds university association foundation institute partners partnership group holdings college
    hospital society council authority ventures laboratories portfolios ministry school
""")
_TITLES_AFTER = _words("jr sr ii iii md phd nd esq")
_NUMERALS = _words("II III IV")
_INSIDE_A_COMPANY = _words("On In To At Title TITLE")  # "Made In Lark, LLC"
_ABBREVIATIONS = LEGAL_FORMS | _words("mr mrs ms dr prof st no bros intl mfg jr sr")
_JOINERS = _words("of for the de del la du des der van von y et à & - – / +")
_NEVER_IN_A_NAME = _words("""
    a an and or with having located whose which who is are was has have shall will hereby herein hereinafter hereafter
    whereas witnesseth recitals between among by to dated effective date this that these its at as each agreement
    dba d/b/a fka f/k/a aka a/k/a t/a c/o formerly address attention attn name title table exhibit article section
    party parties page tel fax doing residing together collectively on in from background attest accepted agreed
    including provided postal dear
""")
_ROLES = _words("""
    company corporation customer client supplier vendor seller buyer purchaser distributor reseller licensor licensee
    contractor consultant provider service services agent sponsor employer employee executive manufacturer franchisee
    franchisor landlord tenant lessor lessee lender borrower recipient discloser disclosing receiving shipper carrier
    transporter member members affiliate affiliates owner developer partner user users you we us adviser advisor
    underwriter underwriters subsidiaries undersigned investor investors publisher subscriber dealer operator
    the of for full legal insert first second part entity individual counterparty other both all any such
    trust fund bank principal subscribers participant participants mentor entities participating
    witness president director secretary officer chief vice ceo confidential information it now therefore cover
    and guarantor issuer holder shareholder stockholder potential acquiror acquiree
""")
_PLACES = _words("""
    alabama alaska arizona arkansas california colorado connecticut delaware florida georgia hawaii idaho illinois
    indiana iowa kansas kentucky louisiana maine maryland massachusetts michigan minnesota mississippi missouri montana
    nebraska nevada new hampshire jersey mexico york north south west carolina dakota ohio oklahoma oregon pennsylvania
    rhode island tennessee texas utah vermont virginia washington wisconsin wyoming united states america usa kingdom uk
    england wales scotland ireland canada ontario china prc japan korea germany france switzerland israel india
    australia singapore hong kong state commonwealth republic netherlands spain italy sweden norway denmark finland
    belgium luxembourg austria poland portugal brazil africa zealand taiwan alberta quebec columbia british european
    union tobago herzegovina barbuda nevis caicos
""")
_NEVER_LAST = _words("""
    street st avenue ave road rd drive boulevard blvd suite floor lane parkway highway box plaza manager act
""")
_OFFICES = _words("officer president director secretary contact")
_DATES_AND_SUMS = _words("""
    january february march april may june july august september october november december
    one two three four five six seven eight nine ten hundred thousand million dollars
    monday tuesday wednesday thursday friday saturday sunday
""")
_FORMS_BEFORE = _words("jsc ojsc pjsc ooo uab pt")  # "PT Harapan Jaya"

_WORD = re.compile(r"(,? ?| , )(\((?:[A-Z\d][\w.]{1,12} ?){1,3}\)|[^\W_](?:[\w.'’&/@!+®™*]|-\n?)*|[&/+–-]|\.com)")
_NAME_LIKE = re.compile(r"[^\Wa-z]|[a-z]\S*[A-Z]|[a-z]\d|\S+\.(?:com|net|org|io|ai)\b|(?:[a-z]\.){3}")
_FORM_OF_SEVERAL_WORDS = re.compile(
    r",? (?:(?i:national association|limited (?:liability )?(?:partnership|company))|S\. ?[LA]\.(?: ?U\.| de C\.V\.)?"
    r"|(?i:sp\. z o\. ?o\.))(?![\w.]*\w)"
)
_PARTNERS_GO_ON = re.compile(
    r"(?:, [A-Z][\w-]+){1,3},?(?: & [A-Z]| and [A-Z][\w-]+,? (?:Inc|LL[CP]|Ltd)\b)"
)  # "Heron, Lark & Finch LLP"
_HOLDS_AN_OFFICE = re.compile(r"(?i)\b(?:minister|secretary|president|director|officer|commissioner) of\b")
_STREET_NUMBER = re.compile(r" \d+(?:[,a-z]|st|nd|rd|th)? [A-Z]")
# "Osprey, USA, Inc." and "Osprey, Midwest, Inc.": a word that tells one company of a group from the others.
_COMMA_INSIDE = re.compile(
    r", (?=[A-Z])(?i:(?:international|usa|u\.s\.a?\.|uk|(?:north |south |latin )?americas?|europe|asia|canada|pacific"
    r"|atlantic|central|(?:mid|north|south)-?(?:east|west|atlantic)(?:ern)?|north|south|east|west|holdings?|group)"
    r",? (?:inc|ltd|llc|corp|l\.?p))\b"
)
_LOWER_CASE_COMPANY = re.compile(r"[a-z][a-z\d.-]+(?: [a-z][a-z\d.-]+){0,2},? (?i:inc\.|ltd\.|(?:inc|ltd|llc)\b)")
_DOTTED = re.compile(r"(?:[A-Za-z]{1,2}\.)+")


def name_at(content: str, start: int, *, through_and: bool = False) -> Span | None:
    """The name that begins at an offset. `through_and` reads "Harbour Bank and Trust Company" as one."""
    end = at = start
    closed = False  # after a legal form, little else can follow
    for count in range(_LONGEST_NAME):
        if count and (form := _FORM_OF_SEVERAL_WORDS.match(content, at)) and not form[0].islower():
            return Span(start, form.end())
        match = _WORD.match(content, at)
        if not match:
            break
        word, key, after_comma = match[2], _key(match[2]), "," in match[1]
        is_form = key in LEGAL_FORMS and (not word.islower() or key in {"inc", "plc", "ltd", "llc"} or "." in word)
        is_form = is_form and count > 0 and word not in {"As", "as"}
        is_initial = count > 0 and word == "A."
        is_partner = count < 4 and " " not in content[start:at].replace(", ", "") and _PARTNERS_GO_ON.match(content, at)
        is_inside = is_partner or _COMMA_INSIDE.match(content, at)
        through_and = through_and or bool(is_partner)
        at = match.end()
        if is_form:
            closed = key not in {"company", "corporation", "co"} or word.endswith(".")
        elif after_comma and key not in _TITLES_AFTER and not is_inside:
            break
        elif count and (key in _JOINERS or (key == "and" and through_and)):
            if (closed and key != "&") or _STREET_NUMBER.match(content, at):
                break
            continue
        elif count and not closed and _interrupts_a_company(word, content, at):
            continue
        elif (
            (closed and word not in _NUMERALS)
            or (key in _NEVER_IN_A_NAME and not is_initial)
            or not _NAME_LIKE.match(word)
        ):
            break
        end = at - word.endswith("..")
        if word.endswith(".") and not _is_abbreviation(word):
            end -= 1
            break
    return Span(start, end) if end > start else None


def lower_case_company_at(content: str, start: int) -> Span | None:
    """Only where a name is expected: "osprey labs, inc."."""
    match = _LOWER_CASE_COMPANY.match(content, start)
    return Span(*match.span()) if match and not _NEVER_IN_A_NAME.intersection(match[0].split()) else None


def without_town(content: str, span: Span) -> Span:
    """Leaves the person of "Jane Doe of Austin, Texas"."""
    person, of, _ = content[span.start : span.end].partition(" of ")
    state = re.match(r", (\w+)", content[span.end : span.end + 20])
    is_a_home = of and state and _key(state[1]) in _PLACES and " " in person and not is_organisation(person)
    return Span(span.start, span.start + len(person)) if is_a_home else span


def is_name(words: str) -> bool:
    """False for a role, a place, a date or an address."""
    keys = [_key(word) for word in words.replace(",", " ").split()]
    if all(
        key in _ROLES or key.removesuffix("s") in _ROLES or key in LEGAL_FORMS or not any(map(str.isalpha, key))
        for key in keys
    ):
        return False
    if keys[0] in {"inc", "ltd", "llc", "no"} or _OFFICES.intersection(keys[-3:]) or "officer" in keys:
        return False
    if holds_an_office(words):
        return False
    if has_legal_form(words):
        return not all(key in _PLACES or key in _ROLES for key in keys)
    if keys[0].isdigit() or keys[-1].replace("-", "").isdigit() or keys[-1] in _NEVER_LAST or len(words) < 2:
        return False
    return not all(key in _PLACES or key in _DATES_AND_SUMS or key in _JOINERS for key in keys)


def holds_an_office(words: str) -> bool:
    return bool(_HOLDS_AN_OFFICE.search(words))


def without_role(content: str, span: Span) -> Span:
    """Drops the label that a signature block may print before a name: "RESELLER Acme Ltd"."""
    first, _, rest = content[span.start : span.end].partition(" ")
    is_label = first.isupper() and _key(first) in _ROLES - {"the", "first", "second", "all", "us"} and is_name(rest)
    return Span(span.start + len(first) + 1, span.end) if is_label else span


def has_legal_form(name: str) -> bool:
    if _FORM_OF_SEVERAL_WORDS.search(name):
        return True
    first, *others = map(_key, name.replace(",", " ").split() or [""])
    return any(key in LEGAL_FORMS or (first in _FORMS_BEFORE and name[:2].isupper()) for key in others)


def is_organisation(name: str) -> bool:
    return has_legal_form(name) or (" " in name and any(_key(word) in _BODIES for word in name.split()))


def name_key(name: str) -> str:
    """The same for every spelling of one name."""
    return re.sub(r"^the\b|\W", "", name.casefold())


def _key(word: str) -> str:
    return word.casefold().replace(".", "")


def _is_abbreviation(word: str) -> bool:
    spelt_out = {"limited", "company", "corporation", "incorporated", "llc", "gmbh", "plc", "ag", "llp", "lp"}
    return (
        bool(_DOTTED.fullmatch(word) and word.count(".") > 1)
        or len(word) == 2
        or (_key(word) in _ABBREVIATIONS - spelt_out)
    )


def _interrupts_a_company(word: str, content: str, at: int) -> bool:
    """Tells the brackets of "Acme (Shanghai) Trading Co." from those of "Acme (Supplier)"."""
    if not word.startswith("(") and word not in _INSIDE_A_COMPANY:
        return False
    for later in content[at : at + 60].replace(",", " ").split()[:4]:
        if _key(later) in LEGAL_FORMS:
            return later[0].isupper()
        if not later[0].isupper() or _key(later) in _NEVER_IN_A_NAME:
            return False
    return False
