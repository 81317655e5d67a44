"""From a link, or its end, to a page and its settings."""

from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlsplit

from learnlab.core.errors import InputError, unknown
from learnlab.ui.course.page import HOME, Page
from learnlab.ui.course.scenes import NO_SCENE
from learnlab.ui.settings import link


@dataclass(frozen=True)
class Address:
    name: str  # of the page
    query: Mapping[str, str]
    has_host: bool

    @classmethod
    def of(cls, text: str) -> "Address":
        try:
            parts = urlsplit(text)
        except ValueError as error:
            raise InputError(f"“{text}” is not a link.") from error
        name = parts.path.rstrip("/").rpartition("/")[2] or HOME
        return cls(name, dict(parse_qsl(parts.query, keep_blank_values=True)), bool(parts.netloc))

    def among(self, pages: Mapping[str, Page]) -> tuple[Page, dict[str, str]]:
        # A link with a host may end in the folder that the app is served under.
        if self.name not in pages and not self.has_host:
            known = ", ".join(pages)
            raise InputError(f"There is no page “{self.name}”. The pages are {known}.")
        page = pages[pages.get(self.name, pages[HOME]).home_of(self.query)]
        return page, page.expanded(self.query)

    def require_scene(self, page: Page) -> None:
        """The app shows its defaults for a misspelt scene. In a file, that could go unnoticed."""
        wanted = self.query.get("scene") or NO_SCENE
        if wanted != NO_SCENE and not page.scene(wanted):
            known = [scene.id for scene in page.scenes]
            listed = f" The scenes are {', '.join(known)}." if known else ""
            raise InputError(f"{unknown('scene', wanted, known)}{listed}")


def view_at(text: str, pages: Mapping[str, Page]) -> tuple[Page, dict[str, str]]:
    """For a link in a teacher's file, which may be only a query. Its page and tab must exist."""
    address = Address.of(text if "?" in text or "/" in text else f"?{text}")
    if (name := address.name) not in pages or not pages[name].views:
        raise unknown("built-in page with a picture called", name, pages.keys() - {name})
    page, values = address.among(pages)
    address.require_scene(page)
    values = {key: value for key, value in link.without_place(values).items() if value}
    if (tab := values.get(link.TAB, page.tab({}))) not in page.views:
        raise unknown(f"tab of /{page.name} called", tab, page.views)
    return page, values
