"""A visitor to the site in this process, whose browser keeps cookies and is held to CSRF."""

from html.parser import HTMLParser

from django.test import Client

from tests.support.server import PASSWORD


class Document(HTMLParser):
    """A page as a browser would take it apart."""

    def __init__(self, source):
        super().__init__()
        self.source, self.tags, self.fields, self._text, self._select = source, [], {}, [], None
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.tags.append((tag, attributes))
        if tag == "select":
            self._select = attributes["name"]
        elif tag == "option" and ("selected" in attributes or self._select not in self.fields):
            self.fields[self._select] = attributes.get("value")
        elif tag == "input" and "checked" in attributes:
            self.fields[attributes["name"]] = "on"

    def handle_endtag(self, tag):
        if tag in ("p", "dt", "th", "td", "li"):
            self._text.append(" ")

    def handle_data(self, text):
        self._text.append(text)

    @property
    def text(self):
        return " ".join("".join(self._text).split())

    @property
    def links(self):
        return [attributes["href"] for tag, attributes in self.tags if tag == "a"]


class Visitor:
    def __init__(self, name=None, address="192.0.2.1"):
        self.client = Client(enforce_csrf_checks=True, REMOTE_ADDR=address)
        if name:
            answer = self.post("/api/login", name=name, password=PASSWORD)
            assert answer.status_code == 200, answer.content

    def get(self, path, **query):
        return self.client.get(path, query or None)

    def status(self, path):
        return self.get(path).status_code

    def page(self, path, **query):
        answer = self.get(path, **query)
        assert answer.status_code == 200, (path, answer.status_code)
        return Document(answer.text)

    def read(self, path, **query):
        return self.page(path, **query).text

    @property
    def characters(self):
        return self.get("/api/me").json()["characters"]

    def post(self, path, /, *, follow=False, **fields):
        token = self.get("/api/me").json()["csrf"]
        return self.client.post(path, fields, headers={"X-CSRFToken": token}, follow=follow)

    def submit(self, path, /, **fields):
        """The words of the page that a form leads to."""
        return Document(self.post(path, follow=True, **fields).text).text


def share(first, *others):
    """End the scene, and have everyone agree to share it."""
    first.do("scene end")
    for player in others:
        player.do("yes")
    for player in (first, *others):
        player.do("scene share")
