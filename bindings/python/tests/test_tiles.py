"""Tile grids, by themselves and in a world."""

import carom
import pytest
from support import near

RAMP = carom.Polygon([(0, 16), (16, 16), (16, 0)])


def test_a_grid_holds_cells_on_either_side_of_its_origin():
    grid = carom.TileGrid((16, 8), origin=(100, 0))
    assert (grid.origin, grid.cell_size, grid.bounds) == ((100, 0), (16, 8), None)
    grid[-1, 0] = grid[2, 1] = grid[0, 0] = carom.FULL
    del grid[0, 0]
    assert (grid[-1, 0], grid[0, 0]) == (carom.FULL, carom.EMPTY)
    assert grid.cells() == [((-1, 0), carom.FULL), ((2, 1), carom.FULL)]
    assert (grid.cell_at((99, 9)), grid.cell_rect((-1, 1))) == ((-1, 1), (84, 8, 16, 8))
    assert grid.bounds == (84, 0, 64, 16)


def test_kinds_of_tile_are_defined_and_redefined():
    grid, tile = carom.TileGrid(16), carom.Tile(RAMP, one_way=True, friction=0.5, conveyor=3)
    assert (tile.shape, tile.one_way, tile.friction, tile.conveyor) == (RAMP, True, 0.5, 3)
    kind = grid.define(tile)
    assert (grid.tile(kind), grid.tile(carom.FULL), grid.tile(kind + 1)) == (tile, carom.Tile(), None)
    grid.redefine(kind, carom.Tile(friction=0))
    assert (grid.tile(kind).shape, grid.tile(kind).friction) == (None, 0)
    with pytest.raises(ValueError, match="`tile`"):
        grid[0, 0] = kind + 1


def test_a_hit_names_the_cell_to_break(world):
    grid = carom.TileGrid(16)
    grid[2, 0] = grid[4, 0] = carom.FULL
    tiles, drill = world.add_tiles(grid), world.add_actor((0, 4, 8, 8))
    [hit] = drill.move(100, 0)
    assert (hit.other, hit.cell, tiles.kind, tiles.shape) == (tiles, (2, 0), "tiles", None)
    del tiles[hit.cell]
    tiles[3, 0] = carom.FULL
    assert drill.move(100, 0)[0].cell == (3, 0)
    assert (tiles[2, 0], grid[2, 0]) == (carom.EMPTY, carom.FULL)


def test_a_grid_is_changed_by_setting_it_back(world):
    tiles = world.add_tiles(carom.TileGrid(16))
    grid = tiles.grid
    grid[0, 0] = grid.define(carom.Tile(RAMP))
    assert world.raycast((8, -10), (8, 30)) is None
    tiles.grid = grid
    assert world.raycast((8, -10), (8, 30)).point == near((8, 8))
