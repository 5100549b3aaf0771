"""Everything that stands between the project and its printed pieces."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from critpress.authoring.studio.bridge import described
from critpress.build.stages import Stages, checked
from critpress.problems import ContentError, Problems
from critpress.work import Work


def found(root: Path) -> list[dict[str, Any]]:
    """Errors come first. The site is not rendered, since that would keep the next keystroke waiting."""
    problems, work = Problems(), Work()
    try:
        Stages(checked(root, problems, work), False, problems, work).planned_pieces()
    except ContentError as error:
        problems.extend(error.problems)
    return [described(each) for each in sorted(problems, key=lambda each: each.severity)]
