return {
  width = 2, height = 1, tilewidth = 2, tileheight = 2,
  tilesets = {{
    firstgid = 1, tilewidth = 2, tileheight = 2, columns = 2, image = "t.png", transparentcolor = "#ff00ff",
    tiles = {{id = 1, type = "coin"}},
  }},
  layers = {{type = "tilelayer", name = "Ground", data = {536870913, 2}}},
}
