from random import Random

from xblast_server.lobby.schedule import MAX_CATCH_UP, Schedule
from xblast_server.lobby.stats import Stats


class Counter:
    def __init__(self, tick_rate):
        self.tick_rate, self.steps = tick_rate, 0

    def step(self):
        self.steps += 1

    def broadcast(self):
        pass


def scheduled(*rates):
    schedule, matches = Schedule(Stats()), [Counter(rate) for rate in rates]
    for match in matches:
        schedule.add(match, 0.0)
    return schedule, matches


def run_all(schedule, now):
    while schedule.run(now):
        pass


def test_early_and_late_wakes_cause_no_drift_and_no_doubled_tick():
    schedule, matches = scheduled(20, 30, 40, 60)
    random = Random(1)
    while schedule.next_due < 99:
        run_all(schedule, schedule.next_due + random.uniform(-0.002, 0.01))
    run_all(schedule, 99.04)
    assert [match.steps for match in matches] == [1980, 2971, 3961, 5942]


def test_long_stall_is_mostly_let_go():
    schedule, (match,) = scheduled(20)
    run_all(schedule, 10.01)
    assert match.steps == 1 + MAX_CATCH_UP
    assert 10.01 < schedule.next_due < 10.06


def test_rooms_are_spread_over_the_period():
    schedule, _ = scheduled(*[20] * 60)
    assert [schedule.run(schedule.next_due) for _ in range(12)] == [10] * 12
