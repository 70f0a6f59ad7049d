import pytest

from jounce import ContentError
from jounce.engine.net.invite import Invite


@pytest.mark.parametrize("host", ["127.0.0.1", "my-laptop.local", "::1"])
def test_an_invite_is_read_back_as_people_paste_it(host):
    invite = Invite(host, 4000, "a1" * 16, "b2" * 32)
    assert Invite.parse(str(invite)) == Invite.parse(f" {str(invite).upper()}\n") == invite


@pytest.mark.parametrize(
    "text", ["", "host:80", f"host:70000/{'a' * 32}/{'b' * 64}", f"host:1/{'a' * 32}/bb"]
)
def test_part_of_an_invite_is_refused(text):
    with pytest.raises(ContentError, match="not a whole invite"):
        Invite.parse(text)
