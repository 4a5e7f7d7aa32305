from tests.factories import value_of
from tests.live_page import armor
from tests.table import words_of


def take_out(page, mistake, *later):
    return page.send(f"take-out/{mistake.pk}", along_with=[entry.pk for entry in later])


def struck(table, target, **fields):
    assert table.gm.act("attack", target, **fields).status_code == 200
    return table.newest


def test_taking_out_a_blow_three_turns_late_gives_what_the_preview_said(table, rolls):
    tam = table.character()
    table.start(tam, table.creature())
    mistake = struck(table, tam, damage=9)
    for _ in range(3):
        table.next_turn()
    rolls += [15, 4]
    later = struck(table, tam, attack="d20", damage="d8")
    assert "Tam: HP from 17 to 26" in words_of(table.gm.undo(mistake).text)
    assert value_of(tam).hp == 17
    take_out(table.gm, mistake, later)
    assert (value_of(tam).hp, table.order.round) == (26, 2)
    table.gm.undo(table.newest)
    assert value_of(tam).hp == 30


def test_a_later_blow_meets_the_armor_that_the_mistake_had_destroyed(table, rolls):
    tam = table.character(level=20, gear=[armor("helm", ac=20, durability=1)])
    rolls.append(1)
    mistake = struck(table, tam, damage=9, aim="head")
    later = struck(table, tam, damage=10, aim="legs")
    assert "Hit for 10 becomes Hit for 8" in words_of(table.gm.undo(mistake).text)
    take_out(table.gm, mistake, later)
    assert (value_of(tam).hp, value_of(tam).piece("helm").worn) == (22, True)


def test_a_die_that_only_the_replay_needs_is_the_same_in_the_preview_and_the_result(table, rolls):
    tam = table.character(level=20, gear=[armor("helm", durability=1)])
    rolls.append(1)
    mistake = struck(table, tam, damage=9, aim="head")
    later = struck(table, tam, damage=9, aim="head")
    preview = words_of(table.gm.undo(mistake).text)
    wear_roll = preview[preview.index("3 × ") :].partition(",")[0]
    assert wear_roll in words_of(take_out(table.gm, mistake, later).text.partition("</ol>")[0])


def test_a_blow_that_lands_after_the_preview_is_shown_before_anything_changes(table):
    tam = table.character()
    mistake, later, _ = (struck(table, tam, damage=damage) for damage in (9, 2, 3))
    answer = take_out(table.gm, mistake, later)
    assert (answer.status_code, value_of(tam).hp) == (409, 16)
    assert "HP from 16 to 25" in answer.text


def test_a_player_gets_no_preview_of_a_concealed_creatures_numbers(table):
    tam, ogre = table.character(), table.creature(max_hp=7777)
    table.player.act("hit", ogre, attacker=tam, damage=7)
    mistake = table.newest
    table.player.act("hit", ogre, attacker=tam, damage=7)
    dialog = table.player.undo(mistake).text
    assert "Undo all 2" in dialog
    assert "7763" not in dialog


def test_the_log_says_what_was_taken_out_and_a_later_entry_keeps_its_author(table):
    tam = table.character()
    mistake = struck(table, tam, damage=9)
    table.player.act("lose_hp", tam, amount=2)
    shown = words_of(take_out(table.gm, mistake, table.newest).text)
    assert "Took out just this one: Hit for 9" in shown
    assert table.newest.author == table.player.user
