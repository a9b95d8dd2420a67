std = "luajit+love"
max_line_length = 160
-- It is generated.
files["carom/api.lua"] = {max_line_length = false}
-- It stores positions as a game would, and never reads them.
files["benchmark"] = {ignore = {"241"}}
