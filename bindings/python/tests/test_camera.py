"""The camera."""

import carom
from support import near


def test_screen_and_world():
    camera = carom.Camera((800, 600), zoom=2)
    camera.center = (100, 100)
    assert camera.visible == (-100, -50, 400, 300)
    assert (camera.to_screen((110, 100)), camera.to_world((420, 300))) == ((420, 300), (110, 100))
    camera.zoom, camera.view_size = 1, (200, 200)
    assert (camera.zoom, camera.view_size, camera.visible) == (1, (200, 200), (0, 0, 200, 200))


def test_neighbouring_rects_leave_no_gap(world):
    camera = carom.Camera((100, 100), zoom=1.3)
    camera.center = (0.4, 0.4)
    rects = [camera.rect_to_screen(world.add_fixed((7 * i, 0, 7, 7))) for i in range(-10, 10)]
    assert [left + width for left, _, width, _ in rects[:-1]] == [left for left, *_ in rects[1:]]


def test_y_can_be_up():
    camera = carom.Camera((100, 100), up="positive_y")
    assert (camera.to_screen((0, 0)), camera.rect_to_screen((0, 0, 10, 20))) == ((0, 100), (0, 80, 10, 20))


def after(seconds, target, **options):
    camera = carom.Camera((100, 100), **options)
    camera.jump_to((0, 0))
    camera.update((0, 0), 0.01)
    camera.update(target, seconds)
    return camera.center


def test_ways_of_following():
    assert after(0.1, (80, 0), follow=carom.Follow.locked(), offset=(0, -5)) == (80, -5)
    assert after(0.1, (80, 0), dead_zone=(20, 20)) == (70, 0)
    assert after(0.1, (80.3, 0), pixel_snap=True) == near((80, 0), 0.31)
    assert after(0.1, (80, 0), look_ahead=(1, 20, 0))[0] > 80
    assert 0 < after(0.1, (80, 0), follow=carom.Follow.spring(100, 20))[0] < 40
    assert carom.Follow.lag_per_tick(0.5, hz=4) == carom.Follow.lag(0.25)


def test_a_lag_halves_the_gap():
    camera = carom.Camera((100, 100), follow=carom.Follow.lag(0.5))
    camera.jump_to((0, 0))
    for _ in range(500):
        camera.update((80, 0), 0.001)
    assert camera.center == near((40, 0), 0.2)


def test_limits_are_set_and_lifted():
    camera = carom.Camera((100, 100), limits=(0, 0, 500, 500))
    camera.jump_to((0, 900))
    assert camera.center == (50, 450)
    camera.configure(limits=False)
    camera.jump_to((0, 900))
    assert camera.center == (0, 900)


def test_a_shake_fades():
    camera = carom.Camera((100, 100))
    camera.shake(5, 0.5)
    camera.update((50, 50), 0.1)
    assert 0 < max(map(abs, camera.to_screen((0, 0)))) <= 5
    camera.update((50, 50), 0.5)
    assert camera.to_screen((0, 0)) == (0, 0)
