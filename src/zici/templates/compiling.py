"""From hassil's expressions to trees, with every rule and list looked up and checked."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from hassil import expression as parsed
from hassil.parse_expression import parse_sentence
from hassil.parser import ParseError
from hassil.util import check_excluded_context, check_required_context, is_template

from zici.data.utterance import MAX_TEXT_LENGTH, Dataset, SlotLabel
from zici.errors import DataError
from zici.templates.fillers import FreeText, Material, Numbers, Typed, Values
from zici.templates.grammar import Blank, Choice, Filler, Node, Permutation, Series, Text
from zici.templates.library import Block, Entry, Library, Range, SlotList, Wildcard, Written
from zici.templates.spelling import is_unspaced

MAX_TEMPLATE_LENGTH = 50_000
MAX_DEPTH = 100
_GIVEN_BY_A_HOME = "name", "area", "floor"
"""Lists that Home Assistant's own files leave to each home, which may have no floors."""
_FULL_WIDTH_SYNTAX = re.compile("[｜｛｝［］]|^[^（]*）|（[^）]*$|^[^【]*】|【[^】]*$")

Note = Callable[[str, str], None]


class Lists:
    """What every block shares: the lists that files and examples give."""

    def __init__(self, library: Library, data: Dataset) -> None:
        self.library, self.data, self.material = library, data, Material()
        self.marked: dict[str, dict[str, str | None]] = defaultdict(dict)
        for utterance in data:
            for slot in utterance.slots:
                self.marked[slot.name][utterance.text[slot.start : slot.end]] = slot.value
        self.compiled: dict[object, tuple[Values | None, bool]] = {}
        self.uses: dict[tuple[str, str, str], list[Filler]] = defaultdict(list)
        """An intent, a slot and a list's name to what the slot is filled with."""

    def known(self, name: str) -> dict[str, str | None]:
        """From a lists file: sayings, and what they stand for."""
        data = self.data
        values = data.values.get(name, [])
        synonyms = {value: data.synonyms[value] for value in values if value in data.synonyms}
        pairs = [*synonyms.items(), *data.slot_synonyms.get(name, {}).items()]
        return {said: value for value, its in pairs for said in its} | dict.fromkeys(values)


class Compiler:
    """For one block. None stands for what cannot be said, as a list that it needs is empty."""

    def __init__(self, block: Block, lists: Lists, note: Note) -> None:
        self._block, self._lists, self._note = block, lists, note
        self._rules: dict[tuple[str, bool], Node | None] = {}
        self._open: list[str] = []
        self._is_chinese = any(is_unspaced(sentence.text) for sentence in block.sentences)
        self._language = block.language or ("zh" if self._is_chinese else "en")
        self._is_chinese |= self._language.startswith(("zh", "yue"))
        self.has_wildcard = False
        self.is_unchecked = False
        """Whether it has conditions on its values, and values that do not say if they meet them."""

    def sentence(self, written: Written) -> Node | None:
        try:
            return self._compile(written)
        except RecursionError:
            raise _too_deep(written) from None

    def _compile(self, written: Written) -> Node | None:
        node = self._node(_parsed(written), written)
        if node and node.depth > MAX_DEPTH:
            raise _too_deep(written)
        if node and node.size > MAX_TEXT_LENGTH:
            limit = f"the limit of {MAX_TEXT_LENGTH:,} characters"
            raise DataError(f"{written.place}: the template can give a sentence past {limit}")
        return node

    def _node(self, expression: parsed.Expression, written: Written) -> Node | None:
        if isinstance(expression, parsed.TextChunk):
            if _FULL_WIDTH_SYNTAX.search(expression.original_text):
                raise DataError(
                    f"{written.place}: {expression.original_text[:30]!r} has a full-width bracket "
                    "or bar; a template's own marks are the ASCII ()[]{}<>|"
                )
            return Text(expression.original_text)
        if isinstance(expression, parsed.RuleReference):
            return self._rule(expression.rule_name.strip(), written)
        if isinstance(expression, parsed.ListReference):
            return self._blank(expression, written)
        assert isinstance(expression, parsed.Group)
        items = [self._node(item, written) for item in expression.items]
        if isinstance(expression, parsed.Alternative):
            if expression.is_optional:  # Left out half the time, however many ways it has.
                return _choice([_choice(items[:-1]), Text("")])
            return _choice(items)
        if len(alive := list(filter(None, items))) < len(items):
            return None
        if isinstance(expression, parsed.Permutation):
            return Permutation(alive)
        return alive[0] if len(alive) == 1 else Series(alive)

    def _rule(self, name: str, user: Written) -> Node | None:
        if (key := (name, self._is_in_value)) not in self._rules:
            body = self._block.scope.rules.get(name) or self._lists.library.scope.rules.get(name)
            if body is None:
                raise DataError(f"{user.place}: no file has <{name}> under expansion_rules")
            with self._inside(f"<{name}>", body):
                self._rules[key] = self._compile(body)
        return self._rules[key]

    @property
    def _is_in_value(self) -> bool:
        return any(name[0] == "{" for name in self._open)

    @contextmanager
    def _inside(self, name: str, written: Written) -> Iterator[None]:
        if name in self._open:
            circle = " → ".join([*self._open[self._open.index(name) :], name])
            raise DataError(f"{written.place}: {name} names itself, so it has no end: {circle}")
        self._open.append(name)
        yield
        self._open.pop()

    def _blank(self, reference: parsed.ListReference, user: Written) -> Node | None:
        name, slot = reference.list_name.strip(), reference.slot_name.strip()
        if not name or not slot:
            raise DataError(f"{user.place}: braces hold a list's name, or list:slot")
        given = self._block.scope.lists.get(name, self._lists.library.scope.lists.get(name))
        if inline := reference.get_inline_range():
            given = Range(checked_range(*inline, user.place))
        if (filler := self._filler(name, slot, given, user)) is None:
            return None
        if reference.is_capture or self._is_in_value:
            return Blank(filler, None)
        uses = self._lists.uses[self._block.intent, slot, name]
        if filler not in uses:
            uses.append(filler)
        # The role tells 调低10 from 调高10, which a multiplier of -1 does in Home Assistant.
        role = name if isinstance(given, Range) and given.is_multiplied else None
        label: SlotLabel = slot, role, None
        return Blank(filler, label, isinstance(filler, Numbers))

    def _filler(self, name: str, slot: str, given: SlotList | None, user: Written) -> Filler | None:
        lists, data = self._lists, self._lists.data
        if isinstance(given, Range):
            return Numbers(given, self._language)
        if isinstance(given, Wildcard):
            self.has_wildcard = True
            known = lists.marked.get(slot, {}) | lists.known(slot) | lists.known(name)
            return FreeText(list(known), lists.material, self._is_chinese)
        types = data.slot_types | data.intent_slot_types.get(self._block.intent, {})
        if given is None and (slot_type := types.get(name) or types.get(slot)):
            return Typed(slot_type, list(lists.marked.get(slot, {}) | lists.known(name)))
        block = self._block
        key = name, id(given), repr((block.requires, block.excludes, block.scope.rules))
        if key not in lists.compiled:
            with self._inside(f"{{{name}}}", user):
                lists.compiled[key] = self._values(name, given, user)
        values, is_unchecked = lists.compiled[key]
        if is_unchecked:
            self.is_unchecked = True
            self._note(
                user.place,
                f"the values of {{{name}}} have no context, such as a domain, so templates that "
                "require one took any of them; give each a context in a file of templates",
            )
        return values

    def _values(
        self, name: str, given: list[Entry] | None, user: Written
    ) -> tuple[Values | None, bool]:
        lists, block = self._lists, self._block
        known = lists.known(name)
        if given is None:
            known = lists.marked.get(name, {}) | known
            if not known and name not in _GIVEN_BY_A_HOME:
                raise DataError(
                    f"{user.place}: {{{name}}} has no values; give them under `values` in a lists "
                    "file, or under `lists` beside the templates"
                )
        for entry in given or ():
            known.pop(entry.said.text, None)
        entries = [
            *(given or ()),
            *(Entry(Written(said, user.place), value, {}, False) for said, value in known.items()),
        ]
        if not entries:
            self._note(user.place, f"left out what needs {{{name}}}, as no file gives it values")
        fitting = [
            entry
            for entry in entries
            if check_required_context(block.requires, entry.context, allow_missing_keys=True)
            and check_excluded_context(block.excludes, entry.context)
        ]
        # Home Assistant gives a domain to each name; elsewhere the list itself shows its keys.
        keys = {key for entry in entries for key in entry.context} | (
            {"domain"} if name == "name" else set()
        )
        asked = keys & {*block.requires, *block.excludes}
        is_unchecked = any(asked - entry.context.keys() for entry in fitting)
        nodes = [(node, entry.value) for entry in fitting if (node := self._entry(entry))]
        return Values(nodes) if nodes else None, is_unchecked

    def _entry(self, entry: Entry) -> Node | None:
        if entry.is_template and is_template(entry.said.text):
            return self._compile(entry.said)
        return Text(entry.said.text)


def checked_range(start: int, stop: int, step: int, place: str) -> range:
    if start > stop or step < 1 or max(abs(start), abs(stop)) > 10**18:
        raise DataError(f"{place}: a range goes upwards, by a step of 1 or more, to at most 10^18")
    return range(start, stop + 1, step)


def _choice(items: list[Node | None]) -> Node | None:
    alive = list(filter(None, items))
    return Choice(alive) if len(alive) > 1 else alive[0] if alive else None


def _too_deep(written: Written) -> DataError:
    return DataError(f"{written.place}: brackets and rules nest past the limit of {MAX_DEPTH}")


@lru_cache(1024)
def _parsed(written: Written) -> parsed.Expression:
    if len(written.text) > MAX_TEMPLATE_LENGTH:
        limit = f"the limit of {MAX_TEMPLATE_LENGTH:,} characters"
        raise DataError(f"{written.place}: the template is over {limit}")
    try:
        return parse_sentence(written.text).expression
    except (ParseError, AssertionError) as error:
        raise DataError(
            f"{written.place}: {written.text[:60]!r} is not a template: it is blank, or a pair of "
            "brackets is empty or unmatched; write a bracket that is only text as \\("
        ) from error
