"""The vocabulary of supplier due diligence: words reduced to the cues that the rules and the model both read."""

import re
import unicodedata

# PDF extraction cuts words anywhere ("au dit", "question- naire"), and these are the ones that an answer turns on.
_FRAGILE = (
    "audit visit inspect questionnaire survey assess supplier vendor factories factory independent external third "
    "party unannounced intend financial"
)
_SPLIT = re.compile(r"\b(?:{})".format("|".join(" ?".join(word) for word in _FRAGILE.split())))

# The first that matches wins, so phrases come before the words in them.
_CUES = {
    "OTHER": r"audit (?:\w+ ){0,3}committees?|(?:statutory|financial|energy|tax|payroll|stock|skills) audit\w*"
    r"|audited (?:\w+ )?(?:accounts|financial)|audit trails?|auditable"
    r"|(?:head|director) of (?:\w+ )?audit|on ?site (?:staff|workers|services|security|catering|cleaning)"
    r"|(?:please|or|to) visit (?:our |the )?(?:web|www|http)\w*|visit \w+ (?:com|org|co uk)|please visit"
    r"|visit (?:our |the )?(?:\w+ )?(?:web|www|http)\w*|visitors?|right to work"
    r"|(?:staff|employee|engagement|colleague|opinion|satisfaction) (?:surveys?|questionnaires?)|surveyors?|surveying",
    "RIGHT": r"(?:audit|inspection)(?:ing)? (?:rights?|clauses?|provisions?)"
    r"|(?<!human )rights? (?:to|of|for|at any time)|reserves?|grant\w*|access to|entitle\w*"
    r"|(?:ability|able|option|power) to|permit\w*|allow\w*|available for|cooperate",
    "MAY": r"may|might|could|can|possibility|whether",
    "CONTINUE": r"(?:will |to |shall )?(?:also )?continu\w+(?: to)?|ongoing",
    "PLAN": r"plan(?:s|ned|ning)? (?:to|for|on|is|include)|(?:is|are|have|audits|visits) planned|intend\w*|intention"
    r"|propos(?:e|es|ing)|hop(?:e|es|ing)|(?:aim|aims|aiming|looking|look|expect|going|(?:are|is) (?:due|working)) to"
    r"|in the process of|(?:are|is|be|currently) (?:\w+ )?(?:considering|evaluating|examining)"
    r"|(?:goal|target|aim) is to|(?:actively|are|is) (?:developing|working on)|anticipat\w+"
    r"|initiating|establishing|explor\w+|would like to"
    r"|(?:are|is|be|currently|being) (?:\w+ )?(?:develop|introduc|creat|design|prepar|establish"
    r"|implement|roll|draft)ing"
    r"|being (?:developed|introduced|rolled)"
    r"|will (?:\w+ )?(?:develop|introduce|begin|start|commence|launch|roll|consider|create"
    r"|establish|implement|pilot|extend)"
    r"|under development",
    "FUTURE": r"(?:next|coming|forthcoming|following|upcoming) (?:\w+ ){0,2}(?:years?|months|period)"
    r"|(?:next|further|future) steps?|future|(?:going|moving|looking) (?:forwards?|ahead)|year ahead|by the end of",
    "WILL": r"will|shall",
    "NOT": r"not(?! only| limited)|never|no|neither|nor|(?:don|doesn|haven|hasn|didn) t|in lieu of"
    r"|impractical|impracticable|unnecessary|yet to",
    "SCHEME": r"smeta|bsci|amfori|sa ?8000|wrap|fla|fair labou?r association|better work|vap|validated|icti|intertek"
    r"|sgs|bureau veritas|elevate|verit[eé]|achilles|impactt|fast forward|(?:certification|certifying) bod(?:y|ies)"
    r"|ngos?|audit(?:ing)? (?:firms?|compan(?:y|ies)|bod(?:y|ies))",
    "PLATFORM": r"sedex|ecovadis|supplier ethical data exchange",
    "OUTSIDER": r"(?:third|3rd) ?par(?:t|ty|ties| y)|independent\w*|external\w*|outside|accredited|consultan\w+",
    "INSIDER": r"internal\w*|in house|ourselves|second party|our own(?= (?:\w+ )?(?:audit|visit|inspect))"
    r"|our (?:(?!suppl|audit|visit)\w+ ){0,3}(?:teams?|staff|buyers|personnel|managers|technologists)"
    r"|teams?|personnel",
    "FORM": r"questionnaires?|self (?:assess|evaluat|audit|apprais)\w*|saqs?|pqqs?|survey\w*",
    "AUDITOR": r"auditors?|assessors?|inspectors?",
    "AUDIT": r"(?:re)?audit\w*",
    "ONSITE": r"on ?site|in person|site (?:assessment|check|review|tour)s?|tours?|site(?= audit)|walk ?a?rounds?"
    r"|(?:at|on) (?:the |their |its |our )?(?:suppliers? )?(?:s )?(?:premises|locations|sites?)",
    "SURPRISE": r"(?:un)?announced",
    "VISIT": r"(?:re)?visit\w*|inspect\w*|spot checks?",
    "ASSESS": r"assess\w*|verif\w+|evaluat\w+|monitor\w*|self certif\w+",
    "OWN": r"our own|own (?:operations?|business\w*|sites|facilities)"
    r"|our (?:(?:manufacturing|production|uk) )?(?:sites?|offices|stores|employees|operations|facilities|plants)"
    r"|(?:we are|we were|company is) (?:\w+ ){0,3}(?:audited|inspected)",
    "CUSTOMER": r"customers?|clients?|regulators?",
    "SUPPLIER": r"suppliers?|supply (?:chains?|base)|vendors?|(?:sub ?)?contractors?|agenc(?:y|ies)|providers?"
    r"|partners?|manufacturers?|growers?|producers?",
    "SITE": r"factor(?:y|ies)|facilit(?:y|ies)|sites?|premises|farms?|mills?|locations?",
    "DO": r"conduct(?:s|ed|ing)|carr(?:y|ies|ied|ying) out|undert(?:ake|akes|aken|aking|ook)|perform(?:s|ed|ing)?"
    r"|complet\w+",
    "REGULAR": r"regular\w*|periodic\w*|annual\w*|routine\w*|every|each|frequent\w*",
    "YEAR": r"(?:fy ?)?20\d\d|fy ?\d\d",
    "NUMBER": r"\d+",
}
_TOKEN = re.compile("|".join(rf"(?P<{cue}>{pattern})\b" for cue, pattern in _CUES.items()) + r"|\w+")
_WORD = re.compile(r"\w+")
_TOPIC = re.compile(
    r"audit|visit|inspect|questionnaire|self (?:assess|eval|apprais)|\bsaq|\bpqq|smeta|sedex|ecovadis|\bon ?site"
    r"|survey|spot check|site (?:check|assess|tour)|announced (?:assess|check)|unannounced"
    r"|(?:supplier|factory|vendor|independent|third party) (?:assess|verif|evaluation)"
)


def plain(text: str) -> str:
    """Lower-case words with single spaces between them, and the telling ones made whole."""
    words = " ".join(_WORD.findall(unicodedata.normalize("NFKC", text).lower()))
    return _SPLIT.sub(lambda word: word.group().replace(" ", ""), words)


def is_on_topic(text: str) -> bool:
    return _TOPIC.search(plain(text)) is not None


def cues(text: str) -> list[str]:
    """A cue's name in capitals for each phrase that is one, and the other words as they are."""
    return [token.lastgroup or token.group() for token in _TOKEN.finditer(plain(text))]
