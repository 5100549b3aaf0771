"""Gets the card of a weapon, or of someone who holds one, while it is typed."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from critpress.authoring.studio.looks import faces_of, look_of
from critpress.authoring.studio.open_project import editions_of, lasting_part, project_of
from critpress.authoring.studio.printing import step
from critpress.content.catalogue import Combatant
from critpress.content.library import Library
from critpress.content.players import for_players
from critpress.content.prose import plain
from critpress.paper.browser.plates import Message, Talking
from critpress.paper.pieces.cards import card_content, card_flow
from critpress.problems import Fault, Problems
from critpress.views.renderer import Renderer


def card(
    root: Path,
    kind: str,
    entry: str,
    system: str = "",
    held: int = 0,
    face: int = 0,
    known: Sequence[str] = (),
) -> Message | None:
    """It is the players' card, unless they have none. `held` counts the weapons carried, from 0."""
    library = Library(root, problems := Problems())
    whole = project_of(library)
    owner, editions = getattr(whole, kind).get(entry), editions_of(whole, system)
    if not (owner and editions and (edition := editions[0]).runnable):
        return None
    public = for_players(whole, problems)
    shown = getattr(public, kind).get(entry)
    is_secret = not shown or edition.ruleset.id not in public.rulesets
    is_secret = is_secret or (isinstance(owner, Combatant) and len(shown.weapons) < len(owner.weapons))
    project, owner = (replace(whole, for_gm=True), owner) if is_secret else (public, shown)

    def talking() -> Talking[Message | None]:
        look, flows = look_of(root, is_secret, lasting_part(library)), []
        renderer = Renderer(project, problems, look.images)
        with suppress(Fault):  # the form shows its faults
            if isinstance(owner, Combatant):
                wielded = owner.weapons[min(held, len(owner.weapons) - 1)]
                content = card_content(renderer, look.press, edition, wielded.weapon, owner, wielded)
            else:
                content = card_content(renderer, look.press, edition, owner, None, None)
            flows = [card_flow(look.press, content)]
        drawn = yield from faces_of(look, flows, known, plain(owner.name))
        return drawn and drawn | {"pages": [drawn["pages"][face % len(drawn["pages"])]]}

    return step(talking(), whole.language, None)
