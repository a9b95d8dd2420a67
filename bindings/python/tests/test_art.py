"""A level's own art."""

import io

import carom
import pygame
import pytest

RED, GREEN, BLUE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)


def load(csv, attributes=""):
    """Tile 1 is red with a green top right pixel and a see-through bottom left one. Tile 2 is a blue coin."""
    sheet, file = pygame.Surface((4, 2)), io.BytesIO()
    sheet.fill(RED)
    sheet.fill(BLUE, (2, 0, 2, 2))
    sheet.set_at((1, 0), GREEN)
    sheet.set_at((0, 1), (255, 0, 255))
    pygame.image.save(sheet, file, "t.png")
    text = f"""<map width="4" height="1" tilewidth="2" tileheight="2">
        <tileset firstgid="1" tilewidth="2" tileheight="2"><image source="t.png" trans="ff00ff"/>
        <tile id="1" type="coin"/></tileset>
        <layer {attributes}><data encoding="csv">{csv}</data></layer></map>"""
    files = {"m.tmx": text.encode(), "t.png": file.getvalue()}
    level = carom.load_level("m.tmx", read=files.__getitem__, listing=files)
    return level, carom.Art(level, read=files.__getitem__)


def rows(surface):
    width, height = surface.get_size()
    letters = {RED: "r", GREEN: "g", BLUE: "b", BLACK: "."}
    return ["".join(letters[tuple(surface.get_at((x, y)))[:3]] for x in range(width)) for y in range(height)]


def test_a_sprite_says_which_part_of_which_image_goes_where():
    level, _ = load(f"0,{2 + 2**31},0,0", 'opacity="0.5"')
    [sprite], [texture] = level.art_in(level.bounds), level.textures
    assert (texture.path.name, texture.color_key) == ("t.png", (255, 0, 255))
    assert (sprite.source, sprite.rect, sprite.flip_x, sprite.color[3]) == (
        (2, 0, 2, 2),
        (2, 0, 2, 2),
        True,
        128,
    )
    assert level.art_of(sprite.thing) == [sprite]
    with pytest.raises(ValueError, match="`thing`"):
        level.art_of(1)


def test_it_is_drawn_flipped_and_turned_with_its_things_where_the_game_says():
    _, art = load(f"1,{1 + 2**29},{1 + 2**31 + 2**29},2")
    surface = pygame.Surface((8, 2))
    art.draw(surface)
    assert rows(surface) == ["rgr..rbb", ".rgrrgbb"]
    surface.fill(BLACK)
    art.draw(surface, skip={0})
    art.draw_thing(surface, None, 0, (-5, 1))
    assert rows(surface) == ["rgr..r..", ".bbrrg.."]


def test_tiles_meet_at_any_zoom():
    _, art = load("2,2,2,2")
    for zoom in (1.3, 1.75, 2.5, 3.37):
        surface, camera = pygame.Surface((9, 2)), carom.Camera((9, 2), zoom=zoom)
        camera.jump_to((4.1, 1))
        art.draw(surface, camera)
        assert rows(surface) == ["b" * 9] * 2
