"""The report's pages take their sources together with the templates and the cache."""

from critpress.site.sources import PageSources
from critpress.views.templating import Templates
from critpress.work import Work


class Workshop(PageSources):
    def __init__(self, sources: PageSources, templates: Templates, work: Work) -> None:
        super().__init__(sources.renderer)
        self.templates, self.work = templates, work
