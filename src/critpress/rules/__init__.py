"""The rules engine, and all that it takes to ask it a question. It touches no file, template or PDF."""

from critpress.rules.bands import DASHES, Band, Flaw, bands_text, find_flaws, parse_band, runs
from critpress.rules.baseline import without_crits
from critpress.rules.bounds import Amount, Bounds, between, ends
from critpress.rules.dice.distribution import Distribution, distribution, full_distribution
from critpress.rules.dice.speech import pretty
from critpress.rules.dice.tail import Undecided
from critpress.rules.dice.terms import Dice, faces_of, gathered, span
from critpress.rules.dice.throw import BadFace, ScriptedFaces, random_faces
from critpress.rules.effects import Change, Effect
from critpress.rules.figures import signed
from critpress.rules.inputs import SWITCH_WORDS, Input, Kind, read_number, split_tags
from critpress.rules.language.functions import die_text
from critpress.rules.language.parser import parse, parse_dice
from critpress.rules.language.values import Chance, Value, describe, show
from critpress.rules.language.wording import Wording
from critpress.rules.queries import Figures, NotReached, only_arrival
from critpress.rules.raw_rolls import RawRolls, Result
from critpress.rules.reach import lookups_to_read, table_uses
from critpress.rules.roles import USUAL, Roles
from critpress.rules.roll import Trace, TraceLine, thrown
from critpress.rules.scene import Scene
from critpress.rules.solve.equations import TooLarge
from critpress.rules.solve.graph import State
from critpress.rules.solve.outcomes import Outcome
from critpress.rules.steps import CRIT, HIT
from critpress.rules.survey import Arrival
from critpress.rules.system import System, as_label
from critpress.rules.tables import Row, Table
from critpress.rules.trial import check_by_running
from critpress.rules.ways import Way, Ways, ways_of
