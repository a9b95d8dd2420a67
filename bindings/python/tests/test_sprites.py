"""Sprites that follow their bodies."""

import copy
import pickle
from types import SimpleNamespace

import carom
import pygame
import pytest
from carom._types import Anchor
from support import DT, near, play, words


class Sprite(pygame.sprite.Sprite):
    def __init__(self, *groups, rect=None):
        super().__init__(*groups)
        self.rect = rect or pygame.Rect(0, 0, 10, 10)


@pytest.mark.parametrize(("x", "left"), [(0.4, 0), (0.6, 1), (-0.4, 0), (-0.6, -1), (99.999, 100)])
def test_a_rect_is_rounded_and_the_body_keeps_the_fraction(world, x, left):
    sprite = Sprite()
    body = world.add_actor(sprite.rect, sprite=sprite)
    body.move(x, x)
    assert (sprite.rect, body.rect[0]) == ((left, left, 10, 10), near(x, 1e-4))


def test_a_slow_sprite_goes_as_far_left_as_right(world):
    left, right = Sprite(), Sprite()
    world.add_mover(left, sprite=left, velocity=(-6, 0))
    world.add_mover(right, sprite=right, velocity=(6, 0))
    play(world, 60)
    assert (left.rect.x, right.rect.x) == (-6, 6)


@pytest.mark.skipif(not hasattr(pygame, "FRect"), reason="only pygame-ce has FRect")
def test_a_float_rect_is_not_rounded(world):
    sprite = Sprite(rect=pygame.FRect(0.5, 0, 10, 10))
    world.add_actor(sprite.rect, sprite=sprite).move(0.25, 0.25)
    assert sprite.rect.topleft == (0.75, 0.25)


@pytest.mark.parametrize("anchor", words(Anchor))
def test_a_larger_sprite_is_pinned_at_its_anchor(world, anchor):
    sprite, box = Sprite(), pygame.Rect(50, 60, 4, 6)
    body = world.add_actor(box, sprite=sprite, anchor=anchor)
    assert getattr(sprite.rect, anchor) == getattr(box, anchor)
    body.anchor = "topleft"
    assert sprite.rect.topleft == box.topleft


def test_every_way_of_moving_moves_the_sprite(world):
    sprite = Sprite()
    body = world.add_dynamic(sprite.rect, sprite=sprite, gravity_scale=0, velocity=(60, 0))
    snapshot = world.snapshot()
    ways = [
        lambda: world.step(DT),
        lambda: world.update(1.5 * DT),
        lambda: body.move_by(1, 0),
        lambda: body.slide(1, 0),
        lambda: body.push(1, 0),
        lambda: setattr(body, "position", (11, 5)),
        lambda: setattr(body, "rect", (7, 0, 10, 10)),
        lambda: setattr(body, "shape", carom.Circle((13, 5), 2)),
        lambda: world.set_positions([body], [(14, 5)]),
    ]
    for left, way in enumerate(ways, 1):
        way()
        assert sprite.rect.topleft == (left, 0)
    world.restore(snapshot)
    assert sprite.rect.topleft == (0, 0)


def test_a_new_rect_for_a_new_image_is_followed(world):
    sprite = Sprite()
    world.add_mover(sprite.rect, sprite=sprite)
    world.step(DT)
    sprite.rect = pygame.Rect(99, 99, 20, 20)
    world.step(DT)
    assert sprite.rect == (-5, -5, 20, 20)


def test_a_sprite_is_the_data_unless_there_is_other(world):
    sprite = Sprite()
    assert world.add_actor(sprite, sprite=sprite).data is sprite
    assert world.add_actor(sprite, sprite=sprite, data=0).data == 0


def test_removing_a_body_kills_its_sprite(world):
    group = pygame.sprite.Group()
    sprite = Sprite(group)
    world.add_fixed(sprite.rect, sprite=sprite).remove()
    assert (len(group), sprite.alive()) == (0, False)


def test_killing_a_sprite_removes_its_bodies(world):
    group = pygame.sprite.Group()
    sprite = Sprite(group)
    bodies = [world.add_fixed(sprite, sprite=sprite), carom.World().add_actor(sprite, sprite=sprite)]
    group.empty()
    assert [body.alive for body in bodies] == [True, True]
    sprite.kill()
    assert ([body.alive for body in bodies], len(world)) == ([False, False], 0)


def test_a_kill_of_the_games_own_is_called_once(world):
    class Enemy(Sprite):
        deaths = 0

        def kill(self):
            self.deaths += 1
            super().kill()
            self.body.remove()

    for die in [lambda enemy: enemy.kill(), lambda enemy: enemy.body.remove()]:
        enemy = Enemy()
        enemy.body = world.add_actor(enemy, sprite=enemy)
        die(enemy)
        assert (enemy.deaths, len(world)) == (1, 0)


def test_a_sprite_can_be_swapped_or_let_go(world):
    old, new = Sprite(), Sprite()
    body = world.add_mover((0, 0, 10, 10), sprite=old, velocity=(60, 0))
    body.sprite = new
    old.kill()
    world.step(DT)
    assert (body.sprite, old.rect.x, new.rect.x) == (new, 0, 1)
    body.sprite = None
    new.kill()
    world.step(DT)
    assert (body.alive, body.sprite, new.rect.x) == (True, None, 1)


def test_a_restore_links_and_kills_sprites(world):
    old, new = Sprite(), Sprite()
    body = world.add_mover(old, sprite=old, velocity=(60, 0))
    snapshot = world.snapshot()
    old.kill()
    world.add_actor(new, sprite=new)
    world.restore(snapshot)
    world.step(DT)
    assert (old.rect.x, new.alive()) == (1, False)
    old.kill()
    assert not body.alive


class Counted:
    moves = 0

    def count(self, _position):
        self.moves += 1

    position = property(lambda _: (0, 0), count)


def test_a_sprite_is_moved_once_a_step_whatever_went_before(world):
    sprite = Counted()
    body = world.add_mover((0, 0, 2, 2), sprite=sprite, velocity=(60, 0))
    snapshot = world.snapshot()
    for _ in range(3):
        body.sprite = None
        body.sprite = sprite
        body.remove()
        world.restore(snapshot)
    sprite.moves = 0
    world.step(DT)
    assert sprite.moves == 1


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])
@pytest.mark.parametrize("from_the_sprite", [False, True])
def test_a_copied_world_has_its_own_sprites(world, duplicate, from_the_sprite):
    sprite = Sprite()
    sprite.body = world.add_mover((0, 0, 4, 4), sprite=sprite, anchor="topleft", velocity=(60, 0))
    other = duplicate(sprite) if from_the_sprite else duplicate(world).bodies[0].sprite
    other.body.world.step(DT)
    assert (other.rect.x, sprite.rect.x) == (1, 0)
    other.kill()
    assert (other.body.alive, sprite.body.alive) == (False, True)


def test_a_sprite_like_arcades_is_moved_by_its_position(world):
    sprite = SimpleNamespace(position=(0, 0), rect=(0, 0, 1, 1))
    world.add_actor((0, 0, 10, 10), sprite=sprite).move(0.5, 0)
    assert sprite.position == (5.5, 5)
    [body] = copy.deepcopy(world)
    body.move(1, 0)
    assert (body.sprite.position, sprite.position) == ((6.5, 5), (5.5, 5))


class Rooted:
    position = property(lambda _: (0, 0))


@pytest.mark.parametrize("sprite", ["hero.png", pygame.sprite.Sprite(), Rooted(), pygame.Rect(0, 0, 1, 1)])
def test_what_cannot_be_moved_is_refused_before_anything_changes(world, floor, sprite):
    before = world.save()
    with pytest.raises(TypeError, match="`sprite`"):
        world.add_actor((0, 0, 1, 1), sprite=sprite)
    with pytest.raises(TypeError, match="`sprite`"):
        floor.sprite = sprite
    assert (world.save(), floor.sprite) == (before, None)
