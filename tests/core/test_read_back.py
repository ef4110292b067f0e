"""The copy that is parsed to check a record serves the next command, and only that one."""

import json

import pytest
from pydantic import TypeAdapter

from daymarch_rules.base.refusal import Invalid
from daymarch_rules.core.model.campaign import Campaign
from daymarch_rules.core.model.character import Character
from daymarch_rules.core.model.entry import Stored
from daymarch_rules.core.runtime import read_back
from daymarch_rules.core.runtime.read_back import READ_BACK, ReadBack, differ_only_in_time
from daymarch_rules.sdk.testing import Game
from tests.sixth_ruleset.raft import RAFT


@pytest.fixture
def mara():
    return Game(RAFT).world().get(Character, "mara")


def test_a_copy_is_handed_out_once_and_only_for_its_own_text(mara):
    copies, text = ReadBack(), mara.to_json()
    copies.check("ash", mara, text)
    assert copies.take("ash", type(mara), text.replace("Mara", "Nara")) is None
    copy = copies.take("ash", type(mara), text).record
    assert copy is not mara
    assert copy.to_json() == text
    assert copies.take("ash", type(mara), text) is None


def test_campaigns_with_the_same_record_each_have_a_copy(mara):
    copies, text = ReadBack(), mara.to_json()
    for campaign in ("ash", "elm"):
        copies.check(campaign, mara, text)
    one, other = (copies.take(campaign, type(mara), text).record for campaign in ("ash", "elm"))
    assert one == other == mara
    assert one is not other


def test_a_change_that_is_never_saved_reaches_no_later_command():
    game = Game(RAFT)
    game.world().get(Character, "mara").name = "Changed"
    assert game.world().get(Character, "mara").name == "Mara"


def test_copies_that_nobody_takes_do_not_pile_up(mara, monkeypatch):
    monkeypatch.setattr(read_back, "_MOST_KEPT", 10)
    copies, first = ReadBack(), mara.to_json()
    copies.check("ash", mara, first)
    copies.check("ash", mara, first.replace("Mara", "Nara"))
    assert copies.take("ash", type(mara), first) is None


def test_a_record_that_was_parsed_ahead_is_handed_out_once(mara):
    copies, text = ReadBack(), mara.to_json()
    for _ in range(2):
        copies.prepare("ash", type(mara), text)
    assert copies.take("ash", type(mara), text).record == mara
    assert copies.take("ash", type(mara), text) is None


def test_a_record_from_before_a_field_was_added_is_unchanged_though_parsed_ahead(mara):
    game, older = Game(RAFT), mara.to_json().replace('"meta":{},', "")
    assert older != mara.to_json()
    game.in_memory.rows["character"]["mara"] = Stored(older, 1)
    world = game.world()
    READ_BACK.prepare(world.campaign.id, type(mara), older)
    assert world.get(Character, "mara") == mara
    assert world.changes(9) == []


def test_a_record_of_a_missing_ruleset_is_not_parsed_ahead(mara):
    copies, text = ReadBack(), mara.to_json().replace('"sheets":{', '"sheets":{"gone":{}')
    copies.prepare("ash", type(mara), text)
    assert copies.take("ash", type(mara), text) is None


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ('{"id":"a","time":0}', '{"id":"a","time":60}', True),
        ('{"id":"a","time":0,"newcomer":true}', '{"id":"a","time":60,"newcomer":true}', True),
        ('{"id":"a","time":0,"newcomer":true}', '{"id":"a","time":60}', False),
        ('{"id":"a","time":0,"packs":[{}]}', '{"id":"a","time":60,"packs":[{}]}', True),
        ('{"id":"a","time":0}', '{"id":"b","time":60}', False),
        ('{"id":"a","time":0}', '{"id":"a","time":-60}', False),
        ('{"s":{"a":1,"time":0},"time":0}', '{"s":{"a":1,"time":60},"time":60}', False),
        (r'{"name":",\"time\":0","time":0}', r'{"name":",\"time\":6","time":6}', False),
    ],
)
def test_only_a_records_own_time_is_let_through_unchecked(before, after, expected):
    assert differ_only_in_time("character", before, after) is expected


@pytest.mark.parametrize("kind", [Campaign, Character])
def test_no_field_after_a_records_time_can_hold_another(kind):
    names = list(kind.model_fields)
    for name in names[names.index("time") + 1 :]:
        schema = TypeAdapter(kind.model_fields[name].annotation).json_schema()
        assert '"time"' not in json.dumps(schema)
        assert '"additionalProperties": {' not in json.dumps(schema)


def test_a_time_past_its_limit_is_refused_though_nothing_else_changed():
    game = Game(RAFT)
    world = game.world()
    mara = world.get(Character, "mara")
    mara.time = 2**53
    (change,) = world.changes(9)
    mara.time += 10
    assert not differ_only_in_time("character", change.after.text, mara.to_json())
    with pytest.raises(Invalid, match="past a limit"):
        world.changes(9)
