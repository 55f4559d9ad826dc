"""Phones that share a book."""

import re


def book_link(member):
    return re.search(r'id="book-link" href="([^"]+)"', member.get("/book").text)[1]


def open_book(phone, link):
    return phone.post(phone.get(link).url.path.removeprefix(phone.http.base_url.path.rstrip("/")))


def sharer_of(member, person, **options):
    """A new phone in this one's book, looking towards the same game."""
    phone = person(**options)
    open_book(phone, book_link(member))
    phone.game = member.game
    return phone


def member_id(phone):
    rows = re.findall(r'(?s)<li id="member-(\d+)">(.*?)</li>', phone.get("/book").text)
    return next(number for number, row in rows if "<mark>" in row)


def games_on(phone):
    return set(re.findall(r"/g/[\w-]+/", phone.get("/history").text))


def move_to(new, old):
    """The new phone joins the old one's book, and takes over its seats."""
    open_book(new, book_link(old))
    new.post("/book/phones/seats", phone=member_id(old))
    new.game = old.game
    return new
