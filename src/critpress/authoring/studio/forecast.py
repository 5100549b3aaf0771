"""What a system does to the party, in the words and charts of the site's own report."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

from critpress.analysis.checks import check_catalogues
from critpress.analysis.fights.pairings import why_no_fights
from critpress.analysis.lethality.study import party_forecasts
from critpress.authoring.studio.open_project import project_of
from critpress.build.cache import Cache
from critpress.content.files import SHIPPED
from critpress.content.library import Library
from critpress.content.phrases import read_language
from critpress.content.project import load_project
from critpress.content.prose import plain
from critpress.problems import Fault, Problems, Text
from critpress.site.report.gaps import fight_gaps
from critpress.site.report.parts import Method, ReportPart
from critpress.site.report.sections.fights import Contender, in_full, side_by_side
from critpress.views.fights import fight_sentence, version_label
from critpress.views.renderer import Renderer
from critpress.views.templating import Templates
from critpress.words import number, say, speaking


def report(root: Path, system: str, encounter: str = "", language: str = "en") -> dict[str, Any]:
    """It gives `html` and its `css`, or else what is `lacking`.

    The page shows this markup outside a frame, so none of the project's templates or phrases are used.
    """
    library = Library(root, problems := Problems())
    project = project_of(library)
    ruleset = project.ruleset(system)
    check_catalogues(project, problems)
    if lacking := next((kind for kind in ("party", "foes") if not getattr(project, kind)), None):
        return {"lacking": lacking}
    problems.raise_errors()  # a figure that rests on a misread number would mislead
    edition = ruleset.edition()
    if not edition.runnable:
        load_project(root, problems)  # for the faults in the system
        problems.raise_errors()
    if why_no_fights(edition.system):
        return {"lacking": "health"}
    if encounter in project.encounters:
        project = replace(project, encounters={encounter: project.encounters[encounter]})
    with speaking(read_language(Text(language), None, Problems())):
        if (found := party_forecasts(project, ruleset, Cache())) is None:
            return {"lacking": "encounters"}
        (fight, forecasts), title, settings = found, plain(ruleset.title), project.settings.lethality
        if (played := forecasts[0][1]).crits is None:
            place, message = played.fault or (fight.place, "this fight cannot be played")
            raise Fault(message, place)
        title += f" ({version_label(forecasts[0][0])})" if edition.variants else ""
        contenders = [
            Contender(title, "" if version.in_play else version_label(version), forecast)
            for version, forecast in forecasts
            if forecast.crits
        ]
        in_detail = replace(in_full(fight, played, settings.campaign), title=title)
        chart = side_by_side(fight, contenders, settings.campaign)
        method = Method(number(settings.fights), False, bool(played.plain), False, [])
        html = (templates := Templates(SHIPPED)).render(
            "site/lethality.html",
            lead=fight_sentence(title, played, fight),
            chart=replace(chart, title=say("The chance that someone goes down")),
            notes=fight_gaps(Renderer(project, Problems()), edition, [fight]).notes(title),
            sections=[
                ReportPart("fights", say("Whole fights"), exhibits=[in_detail]),
                ReportPart("method", say("How this is counted"), method=method),
            ],
            links=[],
            has_baseline=True,
        )
    return {"html": html, "css": templates.render("site/lethality.css")}
