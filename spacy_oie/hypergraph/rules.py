"""Rules and their JSONL files."""

import json
import re
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

from spacy_oie.candidate import IMPLIED
from spacy_oie.errors import OIEError, check_choice, check_version
from spacy_oie.files import at_line, json_object, numbered_lines, read_text
from spacy_oie.hypergraph.decomposition import Options
from spacy_oie.hypergraph.pattern import compile_pattern

VERSION = 1
STYLES = ("facts", "clauses", "lsoie")
SHIPPED = Path(__file__).with_name("rulesets")
_VARIABLE = re.compile(r"(ARG|REL)(\d*)")


@dataclass
class Rule:
    """The lowest-numbered ARG is the subject and the others follow it. The RELs, in order, are the relation."""

    pattern: str
    implied: str = ""
    precision: float = 0.7
    support: int = 0
    example: str = ""
    #: Written by a developer or a user, not learned.
    authored: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.pattern, str):
            raise ValueError("the pattern must be a string")
        if not isinstance(self.precision, int | float) or not 0 <= self.precision <= 1:
            raise ValueError("precision must be a number from 0 to 1")
        if self.implied:
            check_choice("implied word", self.implied, IMPLIED)
        self.compiled = compile_pattern(self.pattern)
        names = {name: _VARIABLE.fullmatch(name) for name in self.compiled.variables}
        if unknown := [name for name, parts in names.items() if not parts]:
            raise ValueError(f"the variable {unknown[0]} is not named ARG0, ARG1, …, REL, REL1, …")
        order = sorted((parts[1], int(parts[2] or 0), name) for name, parts in names.items() if parts)
        self.arguments = [name for kind, _, name in order if kind == "ARG"]
        self.relations = [name for kind, _, name in order if kind == "REL"]
        if len(self.arguments) < 2 or not (self.relations or self.implied):
            raise ValueError('a rule needs two ARG variables, and a REL variable or an "implied" word')


@dataclass
class Settings:
    """A rule file's first line."""

    style: str = "facts"
    decomposition: Options = Options()
    #: The most triples that one decomposed edge may give.
    max_extractions: int = 8
    #: Whether an edge's triples with the same subject and relation become one.
    combine: bool = False
    threshold: float = 0.0
    confidence: dict[str, float] = field(default_factory=lambda: {"log-odds of the rule's precision": 1.0})

    @classmethod
    def for_style(cls, style: str) -> "Settings":
        check_choice("style", style, STYLES)
        facts = style == "facts"
        return cls(style, Options(lists=facts, minimal=facts, bare_verbs=style == "lsoie"), 8 if facts else 1)


@dataclass
class RuleSet:
    settings: Settings
    rules: list[Rule]

    def dumps(self) -> str:
        defaults = {"implied": "", "example": "", "authored": False}
        rules = [
            {k: v for k, v in asdict(rule).items() if k not in defaults or v != defaults[k]} for rule in self.rules
        ]
        lines = [{"version": VERSION, **asdict(self.settings)}, *rules]
        return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)

    @classmethod
    def loads(cls, text: str, style: str, name: object = "rules") -> "RuleSet":
        """`style` gives the settings of a file that has no settings line."""
        found = cls(Settings.for_style(style), [])
        for number, line in numbered_lines(text):
            with at_line(name, number):
                values = json_object(line)
                if "version" in values and not found.rules:
                    check_version("The rule file", values.pop("version"), VERSION)
                    found.settings = _settings(values, style)
                elif "pattern" not in values:
                    raise ValueError('a rule needs a "pattern"')
                else:
                    found.rules.append(Rule(**_known(Rule, values)))
        if not found.rules:
            raise OIEError(f"{name} holds no rules.")
        return found

    @classmethod
    def load(cls, source: str | Path, style: str = "facts") -> "RuleSet":
        """`source` is a file, or the name of a shipped rule set."""
        shipped = {path.stem: path for path in SHIPPED.glob("*.jsonl")}
        path = shipped.get(str(source), Path(source))
        if not path.is_file():
            raise OIEError(f"The rules {source} are neither a file nor a shipped set ({', '.join(sorted(shipped))}).")
        return cls.loads(read_text(path), style, path)


def _known(kind: Any, values: Any) -> dict[str, Any]:
    if not isinstance(values, dict):
        raise ValueError("expected a JSON object")
    for key in values:
        check_choice("key", key, [each.name for each in fields(kind)])
    return values


def _settings(values: dict[str, Any], style: str) -> Settings:
    defaults = Settings.for_style(values.get("style", style))
    options = _known(Options, values.pop("decomposition", {}))
    for key, value in _known(Settings, values).items():
        wanted = type(getattr(defaults, key))
        if not isinstance(value, wanted | int if wanted is float else wanted):
            raise ValueError(f"{key} must be of type {wanted.__name__}")
    return Settings(
        **{
            **vars(defaults),
            **values,
            "decomposition": Options(**{**vars(defaults.decomposition), **options}),
        }
    )
