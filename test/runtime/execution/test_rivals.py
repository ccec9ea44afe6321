from stepgraph.runtime.execution.rivals import Rivals


def beat(executors, start, end):
    for tick in range(4 * start, 4 * end):
        acting = [executor.may_act(tick / 4) for executor in executors]
        assert sum(acting) <= 1
        for speaker in executors:
            for hearer in executors:
                hearer.take_heartbeat(speaker.heartbeat, tick / 4)
    return acting


def test_of_two_that_start_together_the_older_acts():
    assert beat([Rivals(1e9 + 1, 0), Rivals(1e9, 0)], 0, 10) == [False, True]


def test_one_that_acts_keeps_its_turn_until_it_falls_silent():
    first = Rivals(1e9 + 50, 0)
    beat([first], 0, 5)
    second = Rivals(1e9, 5)  # its clock is behind
    assert beat([first, second], 5, 15) == [True, False]
    assert beat([second], 15, 20) == [True]
