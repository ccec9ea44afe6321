import json
import textwrap

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from stepgraph.language.goals.reading import Hint, Question, Refusal, read_goal
from stepgraph.runtime.advice.goals.search import plan_for
from stepgraph.task.files.skills import read_skills
from stepgraph.task.files.worlds import scene_of
from stepgraph.task.goals import Condition, Errand, Goal
from stepgraph.task.messages import Argument, Entity, KeyValue

MOBILE, TABLETOP = read_skills("mobile"), read_skills("tabletop")


def world(text):
    """Entities from lines such as `mug_1 desk colour=blue`: an id, a place or "-", and attributes."""
    entities = []
    for id_, place, *pairs in map(str.split, filter(str.strip, text.replace(";", "\n").splitlines())):
        attributes = tuple(KeyValue(*(pair.split("=") if "=" in pair else (pair, "true"))) for pair in pairs)
        name = id_.rstrip("_0123456789").replace("_", " ")
        entities.append(Entity(id_, name, location=place.strip("-"), attributes=attributes))
    return tuple(entities)


HOME = world("""
    kitchen - fixed; lounge - fixed; user lounge person; anna kitchen person
    counter kitchen fixed; sink kitchen fixed; trash_can kitchen fixed; fridge kitchen fixed open=false
    microwave kitchen fixed open=false on=false; sofa lounge fixed; desk lounge fixed; bookshelf lounge fixed
    lamp lounge fixed on; television lounge fixed on; window lounge fixed open
    milk counter; apple_1 counter colour=red; apple_2 fridge colour=green; banana desk; coke_can fridge
    apple_juice counter; baking_soda counter; bowl counter; knife counter; sponge sink; candy_wrapper sofa
    mug_1 desk colour=blue; mug_2 counter colour=white; vase desk; novel sofa; laptop desk
""")
TABLE = world("""
    table - fixed; drawer - fixed open=false; tray table; bowl_1 table colour=red; bowl_2 table colour=green
    block_1 table colour=red size=small; block_2 table colour=blue size=large
    block_3 tray colour=green size=small
""")


def wants(text, *answers, scene=HOME, skills=MOBILE):
    """A goal's wants, written `things@places#count` or `things:attribute=value`."""
    goal = read_goal(text, answers, scene, skills)
    assert isinstance(goal, Goal), goal.text
    return " ".join(
        f"{','.join(want.things)}{f':{want.attribute}={want.value}' if want.attribute else '@'}"
        f"{','.join(want.places)}{f'#{want.count}' if want.count else ''}"
        for want in goal.wants
    )


def on_table(text, *answers):
    return wants(text, *answers, scene=TABLE, skills=TABLETOP)


def lines(text):
    return [line.strip() for line in text.strip().splitlines()]


def rows(text):
    return [tuple(map(str.strip, line.split("=>"))) for line in lines(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    rows("""
    Put the milk in the fridge and close it.              => milk@fridge fridge:open=false
    Pick up the knife, then drop it in the sink           => knife@sink
    knife in the sink, the banana in the bowl             => knife@sink banana@bowl
    Put the knife in the sink. Same for the bowl.         => knife@sink bowl@sink
    Grab the knife, grab the vase, put them on the sofa   => knife@sofa vase@sofa
    hey, could u pls turn off teh telly? thx              => television:on=false
    Right, two things, lamp off and shut the window, ta   => lamp:on=false window:open=false
    The laptop, could you put it on the sofa              => laptop@sofa
    bring me my laptop it is on the desk                  => laptop@user
    put the bannana in the refridgerator                  => banana@fridge
    Put the cup on the desk in the sink                   => mug_1@sink
    Hand me the mug. It's the white one.                  => mug_2@user
    Go to the kitchen and bring me the mug                => mug_2@user
    Go to the sink, then go to the desk                   => robot@sink robot@desk
    The vase is on the sofa and the window is shut        => vase@sofa window:open=false
    Put both mugs in the sink                             => mug_1,mug_2@sink
    Put an apple in the bowl                              => apple_1,apple_2@bowl#1
    Give Anna and the user an apple each                  => apple_1@anna apple_2@user
    Put all the fruit but the green apple in the bowl     => apple_1,banana@bowl
    Put the mugs in the sink unless they are blue         => mug_2@sink
    Put the mugs in the sink. Not the white one, though.  => mug_1@sink
    Move everything on the desk to the sofa. I'm using the laptop. => banana,mug_1,vase@sofa
    Put the banana in the bowl and the other fruit in the fridge => banana@bowl apple_1,apple_2@fridge
    Fruit in the bowl, except the green ones              => apple_1,banana@bowl
    Put the knife in the sink, never in the bowl          => knife@sink
    Close the window. Turn off the lamp unless Anna is in the kitchen. => window:open=false
    Turn off whatever is on                               => lamp,television:on=false
    Put all but one of the apples in the bowl             => apple_1,apple_2@bowl#1
    Put the vase on the sofa and the novel on top of it   => vase@sofa novel@vase
    Anna gets the blue mug and I get the white one        => mug_1@anna mug_2@user
    Lamp off, and the knife comes to me                   => lamp:on=false knife@user
    Put the vase from the desk in the bowl on the counter => vase@bowl
    Bring me a drink that has no caffeine                 => milk,apple_juice@user#1
    Bring me a cold drink                                 => coke_can@user
    Get me something to drink. No milk, no coke.          => apple_juice@user
    Bring me something to wipe the desk with              => sponge@user
    I'm allergic to apples. Can I have some fruit?        => banana@user
    Anna would like a soda                                => coke_can@anna
    Throw away the rubbish                                => candy_wrapper@trash_can
    Put the book away                                     => novel@bookshelf
    Swap the vase and the knife                           => vase@counter knife@desk
    Take the vase to the kitchen                          => vase@counter,kitchen
    Make sure the window is shut and no lamp is on        => window:open=false lamp:on=false
    Someone left the window open                          => window:open=false
    The banana is for Anna. Window shut.                  => banana@anna window:open=false
    Let's tidy the lounge. The novel goes on the desk.    => novel@desk
    If the lamp is on, turn it off; otherwise bring me the vase => lamp:on=false
    Put the knife in the sink, no wait, in the bowl       => knife@bowl
    Bring me a bowl with a knife in it                    => knife@bowl bowl@user
    Put the knife in a bowl on the desk                   => knife@bowl bowl@desk
    Move the vase from the desk and put it on the sofa    => vase@sofa
    The mug on the desk, take it to the sink              => mug_1@sink
    Park at the desk                                      => robot@desk
    Open the fridge if needed, and bring me the milk      => milk@user
    Put the milk in the fridge before it spoils           => milk@fridge
    Put the vase on the sofa by the window                => vase@sofa
    Don't open the fridge, and turn off the lamp          => lamp:on=false
    Put the milk in the microwave and start it => milk@microwave microwave:open=false microwave:on=true
    """),
)
def test_what_a_goal_asks_for(text, expected):
    assert wants(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    rows("""
    put the small blocks in the bowls of the same colour     => block_1@bowl_1 block_3@bowl_2
    put the biggest block in the red bowl                    => block_2@bowl_1
    put the blocks that are neither red nor blue in the drawer => block_3@drawer
    red block on the blue one, then the green one on top     => block_1@block_2 block_3@block_1
    put a block in each bowl                                 => block_1@bowl_1 block_2@bowl_2
    put the blocks on the table that aren't red in the drawer => block_2@drawer
    put everything on the table that is red in the drawer    => bowl_1,block_1@drawer
    put the blocks in the drawer that are small              => block_1,block_3@drawer
    put the blocks in the bowl that is red                   => block_1,block_2,block_3@bowl_1
    put the blocks and bowls that are red in the drawer      => block_1@drawer bowl_1@drawer
    empty the tray into the drawer                           => block_3@drawer
    press the button to open the drawer                      => drawer:open=true
    """),
)
def test_what_a_goal_asks_of_an_arm(text, expected):
    assert on_table(text) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    rows("""
    Bring me the pineapple                         => pineapple
    Bring me the orange juice                      => orange juice
    Put the purple mug in the sink                 => purple mug
    Bring me three apples                          => asks for 3
    Open Anna                                      => opens
    Switch on the vase                             => switches
    Put the knife next to the bowl                 => geometry
    Put the vase on the left side of the desk      => geometry
    Put the bowl on the microwave                  => inside
    Put the bowl into itself                       => itself
    Slice the banana and bring it to me            => Slice the banana
    Put some milk in the blue mug                  => pour
    Turn off the lamp after dinner                 => after dinner
    Heat the milk                                  => Heat the milk
    Open the window halfway                        => halfway
    Bring me the vase in five minutes              => five minutes
    Turn off the television after the show ends    => show ends
    If the milk is sour, throw it away             => sour
    Move the vase from the desk to the desk        => same place
    Put the vase in the sink. Don't touch the vase. => left alone
    """),
)
def test_what_cannot_be_done_is_refused_with_its_cause(text, cause):
    refusal = read_goal(text, (), HOME, MOBILE)
    assert isinstance(refusal, Refusal)
    assert cause in refusal.text


@pytest.mark.parametrize(
    ("text", "named"),
    rows("""
    Bring me the mug                            => the blue mug or the white mug
    Bring me a diet coke                        => "diet"
    Put a clean sponge on the counter           => "clean"
    Bring me the banana from the fridge         => Do you mean the banana?
    Put the vase away                           => Where should the vase go?
    Pick up the knife and the vase              => cannot hold
    Put the banana in the bowl and bring it to me => the banana or the bowl
    Go to the kitchen and turn off the lamp     => Nothing in the kitchen
    The laptop is Anna's. Put everything on the desk in the sink. => include the laptop
    The knife is done, sink. Then turn off the lamp. => something to do
    Put the knife in the sink. The vase.        => "The vase"
    """),
)
def test_what_is_unclear_is_asked(text, named):
    question = read_goal(text, (), HOME, MOBILE)
    assert isinstance(question, Question)
    assert named in question.text


@pytest.mark.parametrize("text", ["I spilled my tea", "Where is the vase?", "thanks!", "", "The lamp is on."])
def test_a_remark_asks_for_nothing(text):
    assert isinstance(read_goal(text, (), HOME, MOBILE), Hint)


@pytest.mark.parametrize(
    ("condition", "holds"),
    rows("""
    as long as the lamp is off                       => no
    so long as the lamp is on                        => yes
    on condition that the lamp is off                => no
    but not if the lamp is on                        => no
    even if the lamp is off                          => yes
    if the lamp is off or the television is on       => yes
    if the lamp is on and the television is off      => no
    unless the lamp is on and the television is off  => yes
    unless the lamp is off or the television is on   => no
    if both apples are in the fridge                 => no
    if all the mugs are on the desk                  => no
    if Anna has the knife                            => no
    if nobody is in the kitchen                      => no
    if someone is in the kitchen                     => yes
    """),
)
def test_a_condition_decides_whether_a_request_applies(condition, holds):
    assert wants(f"Close the window {condition}") == "window:open=false" * (holds == "yes")


@pytest.mark.parametrize(
    ("text", "expected"),
    rows("""
    Close the window, but turn off the lamp first            => lamp:on=false window:open=false
    Close the window last, and turn off the lamp             => lamp:on=false window:open=false
    Put the vase in the sink, but put it on the sofa first   => vase@sofa vase@sink
    Move the vase to the sofa, then to the counter           => vase@sofa vase@counter
    Rather than turn off the lamp, close the window          => window:open=false
    Not only the vase but also the knife should go in the sink => vase@sink knife@sink
    Put the vase in the sink, then go back for the knife and put it there too => vase@sink knife@sink
    Bring the vase and leave it there on the sofa            => vase@sofa
    Take the vase and the knife, put the former on the sofa and the latter in the sink => vase@sofa knife@sink
    Pick up everything on the sofa and put it in the sink, but not the novel => candy_wrapper@sink
    Put the vase in the sink. The mugs go there too.         => vase@sink mug_1,mug_2@sink
    The vase goes in the sink, as does the knife             => vase@sink knife@sink
    Turn off the lamp while holding the vase                 => vase@robot lamp:on=false
    Close the window and turn off the microwave if it is on  => window:open=false
    Close the window and bring me the vase if the lamp is on => window:open=false vase@user
    Open the fridge and bring me the milk if it is in there  => fridge:open=true
    Take the vase off the desk and onto the sofa             => vase@sofa
    Bring me the milk, sorry, the banana                     => banana@user
    Bring me the milk. On second thought I'd rather have the banana. => banana@user
    Close the window. Before you do, turn off the lamp.      => lamp:on=false window:open=false
    If the milk is in the fridge bring it, if it's on the counter put it in the sink => milk@sink
    If the lamp is on, turn it off, otherwise close the window and open the fridge => lamp:on=false
    """),
)
def test_order_and_scope(text, expected):
    assert wants(text) == expected


@pytest.mark.parametrize(
    "text",
    lines("""
    Close the window. But only when Anna is in the lounge.
    Close the window once the lamp is off
    Close the window after Anna has left
    Close the window if the apples are in the fridge
    Almost close the window
    Close the window when Anna leaves
    Close the window if Anna is out
    Don't open the fridge while holding the knife
    Don't open the fridge & take the coke
    Turn off the lamp next time Anna comes
    Turn off the lamp where appropriate
    Turn off the lamp. Do it before Anna comes.
    Take the bowl to the desk to put the knife in it
    Move the vase to the top of the fridge
    Put the knife near the laptop on the sofa
    Put the knife in the bowl to take to the sink
    Put a bowl on the desk with a banana in it
    Don't go and open the fridge
    Nobody wants the window closed
    It's not true that I want the window closed
    Make sure only the lamp is on
    Make sure the lamp or the television is off
    Make sure the lamp and the television are not both on
    Put the knife neither in the sink nor on the sofa
    Put the mugs in the sink, only the blue one
    Put the mugs in the sink but leave one
    Bring me an apple, I only eat green ones
    Bring me the milk or the banana, whichever is on the desk
    Bring me the milk, warmed up
    Bring me a mug of milk
    Put the milk in the microwave to heat it, then bring it to me
    Turn off the lamp. It would be good to close the window.
    Turn off the lamp. The window is open and it shouldn't be.
    Turn off the lamp and make sure the vase isn't on the desk
    Go to the kitchen for the knife, then close the window
    Move the vase towards the sofa
    Hold the knife over the sink
    Put the vase on the sofa and put the knife where it was
    Were the lamp off, you should close the window
    Lamp off? Close the window
    If only the lamp is on, close the window
    If the vase is next to the laptop, close the window
    Tomorrow, close the window
    Turn off the lamp after the fridge is open
    Put a filled bowl on the desk
    Close the window, never mind, I'll do it
    Turn off the television. Wait, Anna is watching it.
    Put the vase in the sink and stay in the kitchen
    Put the vase in the sink and see if the sponge is dry
    I want the vase, Anna the knife
    Put one of each fruit in the bowl
    Set the table. Turn off the lamp.
    Empty the fridge and put the coke on the counter
    Put the fruit away. The banana goes in the bowl.
    Put the vase on the sofa until tomorrow
    Put the vase on the sofa by noon
    Close the window, and don't leave the milk on the counter
    Bring me the coke. Opening the fridge is not allowed.
    Bring me a drink. The milk has gone off.
    Put all mugs but the blue one and all apples in the sink
    """),
)
def test_words_that_find_no_use_are_never_dropped(text):
    assert isinstance(read_goal(text, (), HOME, MOBILE), Question | Refusal)


@pytest.mark.parametrize(
    ("text", "after_yes", "after_no"),
    rows("""
    Close the window before Anna comes                       => window:open=false => refused
    Close the window by the time the guests arrive           => window:open=false => refused
    Bring me the milk while it is cold                       => milk@user => refused
    Bring the vase to me, and close the window if necessary  => vase@user window:open=false => vase@user
    If need be close the window. Bring me the vase.          => window:open=false vase@user => vase@user
    Close the window and bring me the vase if the lamp is off => nothing => window:open=false
    If the lamp is off, close the window. Then get the vase. => nothing => vase@user
    Get the vase. Don't open the fridge and take the milk.   => vase@user milk@robot => vase@user
    Never open the fridge and turn off the lamp. Get the vase. => lamp:on=false vase@user => vase@user
    Put the vase on the left sofa                            => vase@sofa => refused
    Put the vase on the sofa, near the pillow                => vase@sofa => refused
    Put the milk on the bottom shelf of the fridge           => milk@fridge => refused
    Put a bowl of water in the microwave                     => bowl@microwave => refused
    Bring me the bowl with the knife                         => knife@bowl bowl@user => refused
    Put the knife in the bowl on the desk                    => knife@bowl bowl@desk => refused
    """),
)
def test_what_the_words_leave_open_takes_a_yes_or_a_no(text, after_yes, after_no):
    def after(reply):
        return (wants(text, reply) or "nothing") if isinstance(read(reply), Goal) else "refused"

    def read(*replies):
        return read_goal(text, replies, HOME, MOBILE)

    assert isinstance(read(), Question)
    assert (after("yes"), after("no")) == (after_yes, after_no)


def test_a_word_that_may_describe_two_nouns_is_asked_about():
    goal = "put the red bowls and blocks in the drawer"
    assert "include the blue block and the green block" in read_goal(goal, (), TABLE, TABLETOP).text
    assert on_table(goal, "no") == "bowl_1@drawer block_1@drawer"


def test_what_is_excepted_does_not_ride_along():
    assert read_goal("put the tray in the drawer but not the green block", (), TABLE, TABLETOP).untouched == {
        "block_3"
    }


def test_something_to_do_first_is_added_and_a_restated_goal_drops_what_was_unclear():
    assert wants("Close the window", "actually turn off the lamp first") == "lamp:on=false window:open=false"
    goal = read_goal("Put the mugs in the sink but leave one", ["put the blue mug in the sink"], HOME, MOBILE)
    assert goal.summary == "put the blue mug in the sink"


def test_prohibitions_hold_for_the_whole_task_wherever_they_are_said():
    text = "Put everything on the desk on the sofa without touching the vase, and don't open the fridge."
    goal = read_goal(text, (), HOME, MOBILE)
    assert goal.wants[0].things == ("banana", "mug_1", "laptop")
    assert (goal.untouched, goal.kept) == ({"vase"}, (Condition(("fridge",), (), "open", "false"),))
    assert goal.summary.endswith("on the sofa; leave the vase alone; keep the fridge closed")


@pytest.mark.parametrize(
    "answers",
    [["white"], ["the white one, please"], ["mug_2"], ["the second"], ["on the counter"],
     ["not the blue one"], ["yes", "retry", "the purple one", "white"], ["bring me the white mug"]],
)  # fmt: skip
def test_an_answer_settles_the_question_and_a_stray_one_is_ignored(answers):
    assert wants("Bring me the mug", *answers) == "mug_2@user"


def test_questions_come_one_at_a_time_and_an_answer_may_only_narrow_one():
    goal = "put the block in the bowl"
    narrowed = read_goal(goal, ["a small one"], TABLE, TABLETOP)
    assert narrowed.text == "Which do you mean: the red block or the green block?"
    assert on_table(goal, "a small one", "green", "red") == "block_3@bowl_1"
    assert wants("Bring me a diet coke", "yes") == "coke_can@user"
    assert wants("Put the vase away", "on the bookshelf") == "vase@bookshelf"


@pytest.mark.parametrize(
    ("correction", "expected"),
    rows("""
    No, use the blue block instead             => block_2@bowl_2
    no, the red bowl                           => block_1@bowl_1
    No, on the tray                            => block_1@tray
    Actually, put it in the drawer             => block_1@drawer
    not the red block, the green one           => block_3@bowl_2
    No, open the drawer instead                => drawer:open=true
    Actually, the blue block too               => block_1@bowl_2 block_2@bowl_2
    retry                                      => block_1@bowl_2
    """),
)
def test_a_correction_changes_only_what_it_names(correction, expected):
    assert on_table("put the red block in the green bowl", correction) == expected


def test_a_correction_that_could_replace_two_things_is_asked_about():
    goal, correction = "put the red block on the green block", "No, use the blue block instead"
    assert '"the red block" or "the green block"' in read_goal(goal, [correction], TABLE, TABLETOP).text
    assert on_table(goal, correction, "the green one") == "block_1@block_2"


def test_a_correction_builds_on_what_was_understood():
    assert wants("Put the mug in the sink", "blue", "no, the other one") == "mug_2@sink"
    both = "Put the knife in the sink and turn off the television"
    assert wants(both, "no, the lamp") == "knife@sink lamp:on=false"
    assert isinstance(read_goal(both, ["no, the other way round"], HOME, MOBILE), Question)
    assert wants("Bring me a pear", "ok, a banana then") == "banana@user"


def test_a_program_gives_facts_about_ids():
    facts = "mug_1 at sink or counter; fridge is closed\nholding vase"
    assert wants(facts) == "mug_1@sink,counter fridge:open=false vase@robot"
    assert "'mug_9'" in read_goal("facts: mug_9 at sink", (), HOME, MOBILE).text
    assert "no attribute 'open'" in read_goal("facts: vase is open", (), HOME, MOBILE).text


def test_numbered_things_come_by_range_and_by_rack():
    lab = world("rack_a - fixed; rack_b - fixed; box - fixed; tube_1 rack_a; tube_2 rack_a; tube_3 rack_b")
    assert wants("move tubes 1-3 to the box", scene=lab) == "tube_1@box tube_2@box tube_3@box"
    assert wants("put one tube from each rack in the box", scene=lab) == "tube_1,tube_2@box#1 tube_3@box"
    crossed = "move the tubes in rack A to rack B and the tubes in rack B to rack A"
    assert wants(crossed, scene=lab) == "tube_1,tube_2@rack_b tube_3@rack_a"


def test_a_kind_does_not_silently_leave_out_a_thing_that_the_lexicon_lacks():
    scene, goal = (
        (*HOME, Entity("feijoa", "feijoa", location="desk")),
        "put the fruit on the desk in the bowl",
    )
    assert read_goal(goal, (), scene, MOBILE).text == 'Does "the fruit" include the feijoa?'
    assert wants(goal, "yes", scene=scene) == "banana,feijoa@bowl"
    assert wants(goal, "no", scene=scene) == "banana@bowl"


def test_a_thing_that_is_seen_is_meant_before_its_vanished_twin():
    scene = world("table - fixed; tray table; mug_1 table unseen=missing; mug_2 table")
    assert wants("put the mug on the tray", scene=scene) == "mug_2@tray"


def test_a_name_is_never_taken_for_an_idiom():
    assert wants("pick up the non-stick pan", scene=world("non_stick_pan -; pan -")) == "non_stick_pan@robot"


def test_an_entity_with_a_count_moves_whole_or_not_at_all():
    scene = world("shelf - fixed; tray shelf; bandages shelf count=10")
    assert "all 10" in read_goal("put a bandage on the tray", (), scene, MOBILE).text
    for things in ("the bandages", "ten bandages"):
        assert wants(f"put {things} on the tray", scene=scene) == "bandages@tray"


def test_bookkeeping_the_robot_and_what_is_gone_describe_nothing():
    scene = world("table - fixed; robot table; tin table; cup_1 table placed=red; cup_2 table former_ids=red")
    assert isinstance(read_goal("pick up the red cup", (), scene, TABLETOP), Question)
    gone = (*scene, Entity("pen", "pen", exists=False, location="table"))
    assert wants("put everything on the table in the tin", scene=gone) == "cup_1,cup_2@tin"


@pytest.fixture(scope="module")
def workshop(tmp_path_factory):
    path = tmp_path_factory.mktemp("skills") / "skills.yaml"
    skills = """
        pick: {phrases: ["pick up the {object}"], arguments: {object: entity}, effects: [holding the object]}
        place:
          phrases: ["put the {object} on the {target}"]
          arguments: {object: entity, target: entity}
          preconditions: [holding the object]
          effects: [object at target, hand empty]
        rinse: {phrases: ["rinse the {dish}"], arguments: {dish: entity}, effects: [dish is clean]}
        wipe: {phrases: ["wipe the {surface} with the {tool}"], arguments: {surface: entity, tool: entity}}
        photo: {phrases: ["take a photo|picture of the {thing}"], arguments: {thing: entity}}
        wait: {phrases: ["wait {seconds} seconds"], arguments: {seconds: {type: number, max: 600}}}
        say: {phrases: ["say {words}"], arguments: {words: {type: text}}}
        dock: {phrases: [dock, go home], effects: [robot at counter]}
    """
    path.write_text("skills:" + textwrap.indent(textwrap.dedent(skills), "  "))
    return read_skills(path)


def test_a_skills_own_phrase_asks_for_its_effects(workshop):
    assert (
        wants("Please rinse both mugs, then dock", skills=workshop) == "mug_1,mug_2:clean=true robot@counter"
    )
    assert wants("Put a clean bowl on the desk", skills=workshop) == "bowl:clean=true bowl@desk"


def test_a_skill_with_no_effect_is_an_errand(workshop):
    def errands(text, *answers):
        return read_goal(text, answers, HOME, workshop).wants

    vase = Errand("photo", (Argument("thing", "vase", "vase"),))
    assert errands("take a picture of the vase twice") == (vase, vase)
    assert errands("wait for 2 minutes") == (Errand("wait", (Argument("seconds", "120"),)),)
    assert "seconds is 1200" in read_goal("wait 20 minutes", (), HOME, workshop).text
    quoted = "Hi, it's me. Open teh window!"
    assert errands(f'say "{quoted}"') == (Errand("say", (Argument("words", quoted),)),)
    assert "Which tool" in read_goal("wipe the desk", (), HOME, workshop).text
    assert [given.entity_id for given in errands("wipe the desk", "the sponge")[0].arguments] == [
        "desk",
        "sponge",
    ]


@pytest.mark.parametrize(
    "text",
    ["wait 2 minutes 30 seconds", "take three photos of the vase", "wipe the desk, but not with the sponge",
     "rinse the bowl for 5 minutes", "wipe the desk"],
)  # fmt: skip
def test_a_call_is_never_made_with_less_or_more_than_was_said(workshop, text):
    assert not isinstance(read_goal(text, (), (*HOME, *world("hammer desk")), workshop), Goal)


def test_the_office_of_a_stranger(shared):
    office = shared / "cases" / "office"
    scene, skills = (
        scene_of(yaml.safe_load((office / "world.yaml").read_text())),
        read_skills(office / "skills.yaml"),
    )
    plan = plan_for(read_goal("Bring Alice a soda.", (), scene, skills), skills, scene)
    assert [step.skill for step in plan.steps] == ["go_to", "open", "pick", "go_to", "hand_over"]


def test_no_public_goal_that_has_to_be_declined_gets_a_plan(shared):
    cases = map(json.loads, (shared / "data" / "goals" / "dev.jsonl").read_text().splitlines())
    for case in (case for case in cases if not case["want"]):
        scene, skills = scene_of(case["world"]), {"mobile": MOBILE, "tabletop": TABLETOP}[case["robot"]]
        goal = read_goal(case["goal"], (), scene, skills)
        assert not isinstance(goal, Goal) or plan_for(goal, skills, scene).obstacle, case["goal"]


PIECES = (
    "put|take|bring|open|turn|leave|keep|swap|clear|fill|go|find|throw|make sure|don't|if|unless|is|should be"
    "|the mug|a mug|two apples|the fridge|everything|the rest|the blue one|it|them|there|me|Anna|the lamp"
    "|each|in|on|from|to|with|of|off|away|back|and|or|then|except|not|too|instead|no,|,|.|?|'s|matching"
    "|the door"
).split("|")
TEXTS = st.lists(st.sampled_from(PIECES), max_size=9).map(" ".join) | st.text(max_size=30)


@settings(max_examples=300)
@given(TEXTS, st.lists(TEXTS, max_size=2))
def test_any_text_gives_an_outcome_that_names_only_what_is_there(text, answers):
    outcome = read_goal(text, answers, HOME, MOBILE)
    if not isinstance(outcome, Goal):
        assert outcome.text
        return
    named = {id_ for want in (*outcome.wants, *outcome.kept) for id_ in (*want.things, *want.places)}
    assert outcome.summary
    assert named | outcome.untouched <= {"robot", *(entity.id for entity in HOME)}


@given(
    st.sampled_from(["don't", "never", "please do not", "be careful not to", "you must not", "try not to"]),
    st.sampled_from(
        ["put the vase in the sink", "open the fridge", "throw the milk away", "bring me the knife"]
    ),
    st.sampled_from(["{}", "Turn off the lamp, but {}.", "{}. Turn off the lamp."]),
)
def test_what_is_forbidden_is_never_wanted(lead, deed, frame):
    outcome = read_goal(frame.format(f"{lead} {deed}"), (), HOME, MOBILE)
    assert [want.things for want in getattr(outcome, "wants", ())] == [("lamp",)] * ("lamp" in frame)


@given(st.permutations(HOME))
def test_the_order_of_the_entities_does_not_matter(scene):
    assert wants("Put a mug in the microwave and bring me the same mug", scene=tuple(scene)) == (
        "mug_1@microwave mug_1@user"
    )


def test_the_other_coloured_one_is_of_the_kind_that_the_thing_comes_from():
    scene = (*TABLE, *world("pen bowl_1"))
    assert (
        wants("Move the pen from the red bowl to the green one", scene=scene, skills=TABLETOP) == "pen@bowl_2"
    )
