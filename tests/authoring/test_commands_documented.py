import re
import shlex
from pathlib import Path

import click
import pytest

from critpress.cli.main import COMMANDS, cli

ROOT = Path(__file__).resolve().parents[2]
SECTIONS = dict(re.findall(r"(?ms)^## (.+?)\n(.*?)(?=^## |\Z)", (ROOT / "docs/commands.md").read_text()))
GENERAL = SECTIONS["For every command"]


def command(name):
    return cli.get_command(click.Context(cli), name)


def options(of):
    return {name for each in of.params if isinstance(each, click.Option) for name in each.opts}


def in_tables(text):
    first_cells = " ".join(re.findall(r"(?m)^\| (.*?) \|", text))
    return set(re.findall(r"`(--?[a-z-]+)", first_cells))


def test_the_general_options_are_documented():
    assert options(cli) | {"-h", "--help"} == in_tables(GENERAL)


@pytest.mark.parametrize("name", COMMANDS)
def test_the_documented_options_are_the_real_ones(name):
    assert options(command(name)) - in_tables(GENERAL) == in_tables(SECTIONS[name])


@pytest.mark.parametrize("name", COMMANDS)
def test_help_and_docs_have_examples_that_parse(run, name):
    for text in (run(name, "--help").stdout.partition("Examples:")[2], SECTIONS[name]):
        examples = re.findall(rf"(?m)^ *critpress {name}\b(.*)$", text)
        assert examples
        for example in examples:
            words = shlex.split(example)
            assert {word for word in words if re.match("--?[a-z]", word)} <= options(command(name))


def test_every_make_target_is_documented():
    targets = re.search(r"(?m)^\.PHONY: (.*)", (ROOT / "Makefile").read_text())[1].split()
    documented = re.findall(r"`make ([\w-]+)`", (ROOT / "docs/install.md").read_text())
    assert set(targets) - {"build", "libraries", "browser", "other-browsers", "ghostscript"} == set(
        documented
    )
