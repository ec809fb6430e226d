import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from atlas.services.telegram import Incoming, Kind, MalformedUpdate, Update, parse_update
from tests.fakes.telegram import FakeTelegram


@pytest.fixture
def user():
    return FakeTelegram()


def read(update):
    return parse_update(json.dumps(update).encode()).message


def test_a_text_message(user):
    assert read(user.write(42, "Flat.")) == Incoming(42, True, Kind.TEXT, "Flat.", message_id=1)


def test_edits_forwards_and_groups_are_marked(user):
    edited = read(user.edit(user.write(42, "teh"), "the"))
    assert (edited.text, edited.edited, edited.forwarded) == ("the", True, False)
    assert read(user.forward(42, "buy now")).forwarded
    assert not read(user.write_in_group("hi all")).private


def test_files_bring_their_caption_size_and_length(user):
    voice = read(user.voice(42, b"ogg", seconds=9))
    assert (voice.kind, voice.seconds, user.files[voice.file_id]) == (Kind.VOICE, 9, b"ogg")
    file = read(user.document(42, "fills.csv", b"a,b", caption="today"))
    assert (file.kind, file.file_size, file.text) == (Kind.DOCUMENT, 3, "today")
    photo = read(user.photo(42, b"full size"))
    assert (photo.kind, user.files[photo.file_id]) == (Kind.PHOTO, b"full size")
    sticker = read(user.sticker(42, "😭"))
    assert (sticker.kind, sticker.text, sticker.file_id) == (Kind.STICKER, "😭", None)


@pytest.mark.parametrize(
    "content", [{"location": {}}, {"video": {}}, {"animation": {}, "document": {"file_id": "gif"}}, {"photo": []}]
)
def test_anything_else_is_still_a_message_with_its_caption(user, content):
    message = read(user.write(42, None, caption="look", **content))
    assert (message.kind, message.text, message.file_id) == (Kind.OTHER, "look", None)


def test_blocking_is_reported_and_unblocking_is_not(user):
    update = user.block(42)
    assert read(update).kind is Kind.BLOCKED
    update["my_chat_member"]["new_chat_member"]["status"] = "member"
    assert read(update) is None


@pytest.mark.parametrize("content", [{}, {"poll": {"id": "1"}}, {"callback_query": {"id": "1", "data": "inline"}}])
def test_an_update_from_no_chat_keeps_only_its_id(content):
    assert parse_update(json.dumps({"update_id": 7, **content}).encode()) == Update(7, None)


def test_text_that_cannot_be_stored_is_cleaned(user):
    message = read(user.write(42, "a\0b \ud83d 😤"))
    assert message.text == "ab \ufffd 😤"


def test_a_logged_update_shows_no_words(user):
    assert "secret" not in repr(read(user.document(42, "secret.csv", b"", caption="secret", first_name="secret")))


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (b"secret", "not JSON"),
        (b'{"update_id": 1, "x": "\xff"}', "not JSON"),
        (b'{"update_id": NaN}', "not JSON"),
        (b'{"update_id": ' + b"9" * 5000 + b"}", "not JSON"),
        (b"[]", "top level"),
        (b'{"update_id": true}', "update_id"),
        (b'{"update_id": 9223372036854775808}', "update_id"),
        (b'{"update_id": 1, "message": {"chat": {"id": "secret"}}}', "message.chat.id"),
        (b'{"update_id": 1, "x": ' + b"[" * 40 + b"]" * 40 + b"}", "nested"),
        (b"[" * 500_000, "nested"),
    ],
    ids=range(10),
)
def test_a_malformed_body_is_refused_without_quoting_it(body, reason):
    with pytest.raises(MalformedUpdate, match=reason) as caught:
        parse_update(body)
    assert "secret" not in str(caught.value)


@given(
    st.sampled_from(["chat", "from", "text", "caption", "voice", "photo", "document", "sticker", "message_id"]),
    st.recursive(
        st.none() | st.booleans() | st.integers() | st.text(),
        lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["id", "file_id", "emoji"]), inner),
        max_leaves=5,
    ),
)
def test_any_value_in_any_field_is_read_or_refused(name, value):
    with suppress(MalformedUpdate):
        assert isinstance(read({"update_id": 1, "message": {"chat": {"id": 1}, name: value}}).text, str)
