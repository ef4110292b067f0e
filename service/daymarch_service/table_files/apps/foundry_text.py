"""Foundry's HTML, links and roll buttons as plain text with inline dice."""

import re

from daymarch_service.table_files.draft import as_inline_dice

_SECRET = ".//section[contains(@class, 'secret') and not(contains(@class, 'revealed'))]"
# html_text would put spaces around these, and split a word with a bold initial.
_INLINE_TAG = re.compile(r"</?(?:[abisu]|code|em|font|span|strong|sub|sup)(?:\s[^<>]*+)?>")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_INSIDE = r"((?:[^\[\]]|\[[^\[\]]*+\])*+)"
_LABEL = r"(?:\{([^{}]*+)\})?"
_LINK = re.compile(rf"[@&](\w{{1,30}})\[{_INSIDE}\]{_LABEL}")
_BUTTON = re.compile(rf"\[\[(?:/(\w++) *+)?{_INSIDE}\]\]{_LABEL}")
_DOCUMENT_ID = re.compile(r"[A-Za-z0-9]{16}")
_DAMAGE = re.compile(r"(?:formula=)?\"?((?:[-+*/() 0-9]|d(?=[0-9]))*+)\"?(.*)")
# How to draw a button, and what it reads from a sheet or another document.
_SETTING = re.compile(
    r"(?:format|average|apply|extended|inline|caption|cite|traits|options|activity|rollable)\b.*"
    r"|\..*|.*@.*"
)
_PRIVATE_ROLLS = ("gmr", "gmroll", "br", "broll", "blindroll", "sr", "selfroll")
_CHECKS = {"save": "saving throw", "check": "check", "skill": "check", "tool": "check"}
_ABBREVIATED = (
    "Strength Dexterity Constitution Intelligence Wisdom Charisma Acrobatics Arcana Athletics "
    "Deception History Insight Investigation Medicine Nature Persuasion Religion Stealth Survival"
)
_SHORT_WORDS = {word[:3].lower(): word for word in _ABBREVIATED.split()} | {
    "ani": "Animal Handling",
    "itm": "Intimidation",
    "prc": "Perception",
    "prf": "Performance",
    "slt": "Sleight of Hand",
    "temp": "temporary hit points",
    "temphp": "temporary hit points",
}


def plain_foundry_text(html: str | None, whose: str, remarks: list[str]) -> str:
    """Less its secret blocks, which a public draw would show. The GM is told what they held."""
    # Only the process that reads files need hold it.
    from html_text import extract_text, parse_html

    text = _CONTROL.sub(" ", html or "")
    if "<" in text or "&" in text:
        tree = parse_html(f"<div>{_INLINE_TAG.sub('', text)}</div>")
        for block in tree.xpath(_SECRET):
            remarks.append(f"{whose} has a secret block, which is left out: {extract_text(block)}")
            block.drop_tree()
        text = extract_text(tree)
    else:
        text = " ".join(text.split())

    def link_text(link: re.Match[str]) -> str:
        if not (shown := link[3] or _link_name(link[1], link[2])):
            remarks.append(f"{whose} links to {link[2][:80]}, whose name is not in the file.")
        return shown or "(link)"

    return _LINK.sub(link_text, _BUTTON.sub(_button_text, text))


def _link_name(kind: str, inside: str) -> str | None:
    if kind == "Damage":
        return _damage(re.sub(r"[\[\],]", " ", inside))
    if kind == "Check":
        return _check(inside, "check")
    if kind.lower() in ("reference", "template"):
        return " ".join(_words(inside))
    name = " ".join(_words(inside.rpartition(".")[2].partition("#")[0]))
    return None if _DOCUMENT_ID.fullmatch(name) else name


def _button_text(button: re.Match[str]) -> str:
    command, inside, label = (button[1] or "r").lower(), button[2], button[3]
    if inside.startswith("lookup "):
        return label or "(varies)"
    if command in ("r", "roll"):
        return button[0].removesuffix(f"{{{label}}}") + (f" ({label})" if label else "")
    formula = inside.partition("#")[0].strip()
    if command in ("pr", "publicroll"):
        return as_inline_dice(formula)
    if command in _PRIVATE_ROLLS:
        return formula  # A public draw would show the total, so the GM rolls it.
    if command in ("damage", "heal", "healing"):
        return _damage(inside) or command
    return label or _check(inside, _CHECKS.get(command, "")) or command


def _damage(inside: str) -> str:
    found = _DAMAGE.match(inside)
    formula, rest = (found[1].strip(), found[2]) if found else ("", inside)
    return " ".join(filter(None, [formula and as_inline_dice(formula), *_words(rest)]))


def _check(inside: str, noun: str) -> str:
    words = _words(inside)
    targets = [f"DC {word}" for word in words if word.isdigit() and noun]
    return " ".join([*targets, *(x for x in words if not (x.isdigit() and noun)), noun]).strip()


def _words(inside: str) -> list[str]:
    """The values of a button's options, less those that only say how to draw it."""
    options = [
        each for each in re.split(r"[\s|]+", inside) if each and not _SETTING.fullmatch(each)
    ]
    values = [re.split("[=:]", option)[-1].strip('"') for option in options]
    return [_SHORT_WORDS.get(value, value) for value in values]
