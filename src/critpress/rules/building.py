"""The parts that a system is made of, for the code that compiles one or looks inside it."""

from critpress.rules.bands import FROM, OR_LESS, OR_MORE, UP_TO
from critpress.rules.check import check_bands, check_loops, check_tables, coverage_faults
from critpress.rules.counting import counted_names
from critpress.rules.dice.notation import POOL
from critpress.rules.dice.terms import Formula, Pool
from critpress.rules.language.expression import (
    NO,
    YES,
    Apply,
    Constant,
    Either,
    Expression,
    Name,
    levels,
    names_in,
)
from critpress.rules.language.functions import FUNCTIONS, OPERATORS, Function, rollable, truth, whole
from critpress.rules.language.lookups import NONE, Keys, Lookup, folded, spellings, words_of
from critpress.rules.language.parser import KEYWORDS, NAME, Scope
from critpress.rules.language.pools import sized
from critpress.rules.language.wording import Placeholder, literal, parse_wording
from critpress.rules.program import Node, Program
from critpress.rules.queries import figure_scope
from critpress.rules.references import (
    Checklist,
    ChecklistLine,
    add_changes,
    has_any,
    holds_any,
    join_reasons,
)
from critpress.rules.steps import (
    Branch,
    Cause,
    Choose,
    Damage,
    Do,
    Mark,
    Roll,
    RollOn,
    Say,
    Set,
    Step,
    UseRow,
    When,
    expressions_of,
    flattened,
)
from critpress.rules.system import Definition, Turn, mark_label
from critpress.rules.tables import TOTAL, Landing, More, find_column, roll_twice
from critpress.rules.text_dice import dice_in_text
from critpress.rules.trial import extremes
from critpress.rules.turns import ATTACK_NUMBER, turn_steps, with_turn
