---@meta
-- LuaLS annotations of what is written in Lua. The rest are in api.lua.

---@alias carom.Vector {x: number, y: number}
---@alias carom.Cell {column: integer, row: integer}
---@alias carom.Box {x: number, y: number, width: number, height: number}
---@alias carom.Pair number[]|carom.Vector
---@alias carom.Points number[]
---@alias carom.Respond fun(other: carom.Body, body: carom.Body): carom.Response?
---@class carom.Buttons
---@field left boolean?
---@field right boolean?
---@field up boolean?
---@field down boolean?
---@field jump boolean?
---@field dash boolean?
---@field horizontal number? A stick's tilt to the right, from -1 to 1.
---@field vertical number? A stick's tilt upward, from -1 to 1.

---@class carom
---@field vector carom.vector
---@field rect fun(left: number, top: number, width: number, height: number): carom.Shape
---@field circle fun(x: number, y: number, radius: number): carom.Shape
---@field capsule fun(ax: number, ay: number, bx: number, by: number, radius: number): carom.Shape
---@field segment fun(ax: number, ay: number, bx: number, by: number): carom.Shape
---@field point fun(x: number, y: number): carom.Shape
---@field polygon fun(...: number|number[]): carom.Shape
---@field polyline fun(...: number|number[]): carom.Shape
---@field compound fun(...: carom.Shape): carom.Shape
---@field loadLevel fun(path: string, options: carom.LevelOptions?): carom.Level
---@field loadLevels fun(path: string, options: carom.LevelOptions?): carom.Level[]

---@class carom.World
---@field step fun(self: carom.World, dt: number)
--- As many fixed steps as fit, which it returns.
---@field update fun(self: carom.World, seconds: number): integer
--- Where to draw each centre, as x, y, x, y.
---@field getPositions fun(self: carom.World, bodies: carom.Body[], into: number[]?): number[]
---@field getVelocities fun(self: carom.World, bodies: carom.Body[], into: number[]?): number[]
---@field draw fun(self: carom.World)

---@class carom.Snapshot
---@field release fun(self: carom.Snapshot): boolean

---@class carom.Body
---@field data any The game's own object.
---@field control fun(self: carom.Body, buttons: carom.Buttons)
--- Returns the hits in order of time, and what it started inside.
---@field move fun(self: carom.Body, dx: number, dy: number, options: carom.MoveOptions?): carom.Hit[], carom.Overlap[]
---@field previewMove fun(self: carom.Body, dx: number, dy: number, options: carom.MoveOptions?): carom.Hit[], carom.Overlap[]
--- A move that makes no list. Returns its left and top, and whether a floor, a ceiling or a wall blocked it.
---@field slide fun(self: carom.Body, dx: number, dy: number, options: carom.MoveOptions?): number, number, boolean, boolean, "left"|"right"|false
--- Its centre.
---@field getPosition fun(self: carom.Body): number, number
---@field getDrawPosition fun(self: carom.Body): number, number
---@field getVelocity fun(self: carom.Body): number, number
--- Left, top, width and height.
---@field getRect fun(self: carom.Body): number, number, number, number
---@field getDrawRect fun(self: carom.Body): number, number, number, number
---@field isOnFloor fun(self: carom.Body): boolean
--- Returns false if it was gone already.
---@field remove fun(self: carom.Body): boolean
---@field isRemoved fun(self: carom.Body): boolean
---@field getWorld fun(self: carom.Body): carom.World

---@class carom.Camera
--- Draws in the world's coordinates until `detach`.
---@field attach fun(self: carom.Camera)
---@field detach fun(self: carom.Camera)

---@class carom.Level
---@field addTo fun(self: carom.Level, world: carom.World, placement: carom.Placement?): carom.Room

---@class carom.Room
---@field bodies carom.Body[]
---@field roles table<carom.Body, carom.Role>
---@field remove fun(self: carom.Room)
