"""A visitor without JavaScript, who fills in and submits the forms as they are rendered."""

import pytest
from bs4 import BeautifulSoup


class Visitor:
    def __init__(self, client, language="en"):
        self.client = client
        self.headers = {"Accept": "text/html", "Accept-Language": language}

    def open(self, address, method="GET", **options):
        self.response = self.client.open(
            address, method=method, headers=self.headers, follow_redirects=True, **options
        )
        self.status = self.response.status_code
        if self.response.mimetype == "text/html":
            self.address = self.response.request.full_path
            self.page = BeautifulSoup(self.response.text, "lxml")
        return self

    def follow(self, label):
        link = next(one for one in self.page.select("a") if label in one.text)
        return self.open(self._absolute(link["href"]))

    def press(self, label, **entered):
        button = next(one for one in self.page.select("button") if label in _words(one))
        form = (
            self.page.find(id=button["form"]) if button.get("form") else button.find_parent("form")
        )
        fields = (
            _fields(form)
            | entered
            | ({button["name"]: button["value"]} if button.get("name") else {})
        )
        address = self._absolute(button.get("formaction") or form.get("action") or self.address)
        if form.get("method") == "post":
            return self.open(address, "POST", data=fields)
        return self.open(address.partition("?")[0], query_string=fields)

    def value(self, name):
        return _fields(self.page)[name][0]

    def texts(self, selector):
        return [_words(one) for one in self.page.select(selector)]

    def _absolute(self, address):
        return self.address.partition("?")[0] + address if address.startswith("?") else address


def _words(element):
    return " ".join(element.text.split())


def _fields(form):
    fields = {}
    for control in form.select("input[name], select, textarea"):
        if control.name == "select":
            value = (control.select_one("[selected]") or control.option)["value"]
        elif control.name == "textarea":
            value = control.text.removeprefix("\n").replace("\n", "\r\n")
        elif control["type"] == "file" or (
            control["type"] == "checkbox" and not control.has_attr("checked")
        ):
            continue
        else:
            value = control["value"]
        fields.setdefault(control["name"], []).append(value)
    return fields


@pytest.fixture
def visit(app, bearer):
    """`visit("/audit", "auditor")` opens a page in a new browser, signed in with that role."""

    def visit(address, role=None, **options):
        visitor = Visitor(app.test_client(), **options)
        if role:
            key = bearer(role)["Authorization"].removeprefix("Bearer ")
            visitor.open("/signin", "POST", data={"key": key})
        return visitor.open(address)

    return visit


@pytest.fixture
def logged(app, bearer):
    """What has been logged since the test began, oldest first."""
    client, headers = app.test_client(), bearer("auditor")
    head = client.get("/v1/violations/head", headers=headers).json["entry"]

    def logged(**filters):
        reply = client.get("/v1/violations", query_string=filters, headers=headers)
        return [one for one in reply.json["violations"][::-1] if one["id"] > head]

    return logged
