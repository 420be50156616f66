"""The manual lists just the keys and words that the parser takes.

In the manual, keys are in the first column of a table that is headed Key, or in a column that is headed Keys. The words
that a key takes are in quotes in its row, or in the first column of a table that is headed by the key.
"""

import re
from collections import defaultdict

import pytest
from manual import DOCS, ROOT, sections_of, tables_in
from scene_tables import BY_COMMAND

TABLES = [(command, table) for command, tables in BY_COMMAND.items() for table in tables]
on_every_table = pytest.mark.parametrize(
    ("command", "table"), TABLES, ids=[f"{command}:{table.path}" for command, table in TABLES]
)


def names_in(cell):
    return re.findall(r"`([\w.-]+)(?: = [^`]*)?`", cell)


def listed_in(page, anchor):
    """The keys of a section, each with its words."""
    words = defaultdict(set)
    for headings, *rows in tables_in(sections_of(DOCS / f"{page}.md")[anchor]):
        for row in rows:
            if headings[0] == "Key":
                for key in names_in(row[0]):
                    words[key].update(re.findall(r'"([^"]+)"', " ".join(row[1:])))
            elif re.fullmatch(r"`\w+`", headings[0]):
                words[headings[0].strip("`")].update(names_in(row[0]))
            if "Keys" in headings:
                for key in names_in(row[headings.index("Keys")]):
                    words[key].update()
    return words


def entries_of(table):
    """Each of its keys in the manual: where it is, how it is written there, its own name and its words."""
    for section in table.sections.split():
        page, anchor, prefix = re.fullmatch(r"(.+)#([^:]+):?(.*)", section).groups()
        for written, words in listed_in(page, anchor).items():
            parent, _, key = written.rpartition(".")
            if parent == prefix:
                yield (page, anchor, written), key, words


def documented(table):
    words = defaultdict(set)
    for _, key, its_words in entries_of(table):
        words[key] |= its_words
    return words


def parsed(parser, command, table):
    """The keys that the parser takes, each with a case in which it does."""
    cases = {}
    for case in table.cases:
        lines = f"{table.around} {case}"
        keys, unlisted = parser.keys(command, table.path, lines)
        if unlisted:
            rest = [
                key for key in documented(table) if key not in keys and parser.takes(command, table.path, lines, key)
            ]
            assert len(rest) >= unlisted, f"With {lines}, it takes more keys after {keys[-1]} than {rest}"
            keys = keys + rest
        cases = dict.fromkeys(keys, lines) | cases
    return cases


def parsed_words(parser, command, table):
    cases = parsed(parser, command, table)
    asked = [key for key, words in documented(table).items() if words and key in cases]
    return {key: words for key in asked if (words := parser.words(command, table.path, cases[key], key))}


@on_every_table
def test_keys_are_the_parsers(parser, command, table):
    assert set(documented(table)) == set(parsed(parser, command, table))


@on_every_table
def test_words_are_the_parsers(parser, command, table):
    taken = parsed_words(parser, command, table)
    assert {key: documented(table)[key] for key in taken} == taken


def test_no_key_of_the_manual_escapes_these_tests():
    tested = {place for _, table in TABLES for place, _, _ in entries_of(table)}
    for page in {page for page, _, _ in tested}:
        for anchor in sections_of(DOCS / f"{page}.md"):
            assert {(page, anchor, key) for key in listed_in(page, anchor)} <= tested


@pytest.mark.parametrize(
    ("command", "pattern"),
    [
        ("trace", "optics/io/*_keys.hpp"),
        ("trace", "schema/shape_keys.hpp"),
        ("radiance", "radiance/io/keys.hpp"),
        ("simulate", "dynamics/io/keys.hpp"),
    ],
)
def test_no_key_or_word_of_the_parser_escapes_these_tests(parser, command, pattern):
    source = "".join(file.read_text() for file in (ROOT / "src").glob(pattern))
    keys = set(re.findall(r'\b(?:optional|rare|required|bulk|number)\("(\w+)"', source))
    lists = re.findall(r'words_of\(\w+ /\*any\*/\) \{\s*return \{(".*?")\};', source, flags=re.S)
    assert keys
    assert lists
    assert keys <= {key for table in BY_COMMAND[command] for key in documented(table)}
    tested = [words for table in BY_COMMAND[command] for words in parsed_words(parser, command, table).values()]
    assert [words for words in lists if set(re.findall(r'"([^"]+)"', words)) not in tested] == []
