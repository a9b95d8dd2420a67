---@meta
-- Made from the library's list of calls; do not edit it.

---@class carom
--- Carom's version, such as "1.2.3".
---@field getVersion fun(): string
--- The greatest coordinate or speed.
---@field getLimit fun(): number
---@field newWorld fun(worldOptions: carom.WorldOptions?): carom.World

---@class carom.World
--- Frees it now, without waiting for the collector.
---@field release fun(self: carom.World): boolean
--- Adds a body that never moves. It may be concave.
---@field addFixed fun(self: carom.World, shape: carom.Shape, fixedOptions: carom.FixedOptions?): carom.Body
--- Adds a body that never moves. It may be concave.
---@field addFixed fun(self: carom.World, shapeX: number, shapeY: number, shapeWidth: number, shapeHeight: number, fixedOptions: carom.FixedOptions?): carom.Body
--- Adds a moving platform, which carries and pushes.
---@field addMover fun(self: carom.World, shape: carom.Shape, moverOptions: carom.MoverOptions?): carom.Body
--- Adds a moving platform, which carries and pushes.
---@field addMover fun(self: carom.World, shapeX: number, shapeY: number, shapeWidth: number, shapeHeight: number, moverOptions: carom.MoverOptions?): carom.Body
--- Adds a body that the game moves.
---@field addActor fun(self: carom.World, shape: carom.Shape, actorOptions: carom.ActorOptions?): carom.Body
--- Adds a body that the game moves.
---@field addActor fun(self: carom.World, shapeX: number, shapeY: number, shapeWidth: number, shapeHeight: number, actorOptions: carom.ActorOptions?): carom.Body
--- Adds a body that falls, bounces and is pushed.
---@field addDynamic fun(self: carom.World, shape: carom.Shape, dynamicOptions: carom.DynamicOptions?): carom.Body
--- Adds a body that falls, bounces and is pushed.
---@field addDynamic fun(self: carom.World, shapeX: number, shapeY: number, shapeWidth: number, shapeHeight: number, dynamicOptions: carom.DynamicOptions?): carom.Body
--- Adds a character that runs and jumps.
---@field addPlatformer fun(self: carom.World, shape: carom.Shape, platformerOptions: carom.PlatformerOptions?): carom.Body
--- Adds a character that runs and jumps.
---@field addPlatformer fun(self: carom.World, shapeX: number, shapeY: number, shapeWidth: number, shapeHeight: number, platformerOptions: carom.PlatformerOptions?): carom.Body
--- Adds a character that is seen from above.
---@field addTopDown fun(self: carom.World, shape: carom.Shape, topDownOptions: carom.TopDownOptions?): carom.Body
--- Adds a character that is seen from above.
---@field addTopDown fun(self: carom.World, shapeX: number, shapeY: number, shapeWidth: number, shapeHeight: number, topDownOptions: carom.TopDownOptions?): carom.Body
--- Adds a copy of a grid, as one body.
---@field addTiles fun(self: carom.World, grid: carom.TileGrid, fixedOptions: carom.FixedOptions?): carom.Body
--- Every body, in a fixed order.
---@field getBodies fun(self: carom.World): carom.Body[]
--- The body with this id, if it is there.
---@field getBody fun(self: carom.World, id: string): carom.Body?
--- Those of all the steps of the last update.
---@field events fun(self: carom.World): carom.Event[]
---@field getGravity fun(self: carom.World): number, number
---@field setGravity fun(self: carom.World, gravityX: number, gravityY: number)
--- The size of a tile, with which the defaults scale.
---@field getUnit fun(self: carom.World): number
---@field getUp fun(self: carom.World): carom.Up
--- The seconds in a fixed step.
---@field getDt fun(self: carom.World): number
--- How far the clock is into the next step, from 0 to 1.
---@field getAlpha fun(self: carom.World): number
--- All about the last move or preview.
---@field getLastMove fun(self: carom.World): carom.Moved
--- Teleports bodies together, to x, y, x, y and so on.
---@field setPositions fun(self: carom.World, bodies: carom.Body[], positions: number[])
--- 16 hex digits, the same in every language for the same calls.
---@field stateHash fun(self: carom.World): string
--- A copy of this moment, quick enough to take in every frame.
---@field snapshot fun(self: carom.World): carom.Snapshot
--- Goes back to a snapshot. Bodies that were removed since come back.
---@field restore fun(self: carom.World, snapshot: carom.Snapshot)
--- The first hit.
---@field raycast fun(self: carom.World, fromX: number, fromY: number, toX: number, toY: number, filter: carom.Filter?): carom.Hit?
--- Every hit, nearest first.
---@field raycastAll fun(self: carom.World, fromX: number, fromY: number, toX: number, toY: number, filter: carom.Filter?): carom.Hit[]
--- The first thing that a moving shape would hit. A body given as the shape is left out.
---@field sweep fun(self: carom.World, shape: carom.Shape|carom.Body, deltaX: number, deltaY: number, filter: carom.Filter?): carom.Hit?
--- The first thing that a moving shape would hit. A body given as the shape is left out.
---@field sweep fun(self: carom.World, shapeX: number, shapeY: number, shapeWidth: number, shapeHeight: number, deltaX: number, deltaY: number, filter: carom.Filter?): carom.Hit?
--- The bodies that overlap a shape. Given a body, the others that overlap it.
---@field overlapping fun(self: carom.World, shape: carom.Shape|carom.Body, filter: carom.Filter?): carom.Body[]
--- The bodies that overlap a shape. Given a body, the others that overlap it.
---@field overlapping fun(self: carom.World, shapeX: number, shapeY: number, shapeWidth: number, shapeHeight: number, filter: carom.Filter?): carom.Body[]
--- Whether `overlapping` would find a body.
---@field overlapsAny fun(self: carom.World, shape: carom.Shape|carom.Body, filter: carom.Filter?): boolean
--- Whether `overlapping` would find a body.
---@field overlapsAny fun(self: carom.World, shapeX: number, shapeY: number, shapeWidth: number, shapeHeight: number, filter: carom.Filter?): boolean
--- The bodies that contain a point, their boundaries included.
---@field atPoint fun(self: carom.World, pointX: number, pointY: number, filter: carom.Filter?): carom.Body[]
--- The body that is nearest to a point, if one is within range.
---@field nearest fun(self: carom.World, pointX: number, pointY: number, range: number, filter: carom.Filter?): carom.Nearest?
--- Every two bodies that overlap.
---@field pairs fun(self: carom.World, filter: carom.Filter?): carom.BodyPair[]
--- The convex shapes in an area, tiles included.
---@field partsIn fun(self: carom.World, areaX: number, areaY: number, areaWidth: number, areaHeight: number, filter: carom.Filter?): carom.Part[]

---@class carom.Body
--- 16 hex digits, which name it in a save too.
---@field getId fun(self: carom.Body): string
--- Teleports its centre.
---@field setPosition fun(self: carom.Body, positionX: number, positionY: number)
--- Teleports the top left corner of its bounds.
---@field setCorner fun(self: carom.Body, cornerX: number, cornerY: number)
--- For a dynamic body, a mover or a character.
---@field setVelocity fun(self: carom.Body, velocityX: number, velocityY: number)
--- Where it is now. A grid has none.
---@field getShape fun(self: carom.Body): carom.Shape?
--- Another shape, placed as given, or for a grid another grid. Fails if there is no room.
---@field setShape fun(self: carom.Body, shape: carom.Shape)
--- Another shape, placed as given, or for a grid another grid. Fails if there is no room.
---@field setShape fun(self: carom.Body, shapeX: number, shapeY: number, shapeWidth: number, shapeHeight: number)
--- A copy of its grid.
---@field getTiles fun(self: carom.Body): carom.TileGrid?
--- Changes one cell of its grid.
---@field setTile fun(self: carom.Body, cellColumn: number, cellRow: number, tile: integer)
--- What is on each side of it.
---@field getTouching fun(self: carom.Body): carom.Touching
--- Pushes on a dynamic body or a character through the next update.
---@field applyForce fun(self: carom.Body, forceX: number, forceY: number)
--- Changes the velocity of a dynamic body or a character at once, by the impulse over its mass.
---@field applyImpulse fun(self: carom.Body, impulseX: number, impulseY: number)
--- Slides a dynamic body at once, with those in its way. Returns how far it went.
---@field push fun(self: carom.Body, deltaX: number, deltaY: number): number, number
--- Wakes a dynamic body that is asleep.
---@field wake fun(self: carom.Body)
--- Has a mover carry its riders to this centre in the next update.
---@field moveTo fun(self: carom.Body, positionX: number, positionY: number)
--- Makes an actor a "platformer" or "top_down" character, such as one from a save that Rust made.
---@field makeCharacter fun(self: carom.Body, kind: carom.BodyType, tuning: carom.Tuning?)
--- Holds a direction for a top-down character, as from a stick.
---@field steer fun(self: carom.Body, directionX: number, directionY: number)
--- Throws a platformer up to this height, as a spring or a stomp does.
---@field launch fun(self: carom.Body, height: number)
--- Throws a character, which ignores its buttons for a time.
---@field knockBack fun(self: carom.Body, velocityX: number, velocityY: number, seconds: number)
--- Stops a character and clears its timers, as for a respawn.
---@field reset fun(self: carom.Body)
--- The buttons that a character holds.
---@field getControl fun(self: carom.Body): carom.Held
--- What a character hit in the last update.
---@field hits fun(self: carom.Body): carom.Hit[]
--- The hash of a character's controller.
---@field stateHash fun(self: carom.Body): string
--- A character's settings, with the defaults filled in.
---@field getTuning fun(self: carom.Body): carom.Tuning
--- Changes the settings named, and keeps the rest.
---@field setTuning fun(self: carom.Body, tuning: carom.Tuning?)
---@field getKind fun(self: carom.Body): carom.BodyKind
--- Its kind, or the kind of character that it is.
---@field getType fun(self: carom.Body): carom.BodyType
--- For a level's terrain.
---@field getRole fun(self: carom.Body): carom.Role?
---@field isAsleep fun(self: carom.Body): boolean
--- Whether it is squeezed, with no way out.
---@field isCrushed fun(self: carom.Body): boolean
--- 1 or -1 for a platformer, and a direction from above.
---@field getFacing fun(self: carom.Body): number, number?
---@field isDashing fun(self: carom.Body): boolean
---@field isClimbing fun(self: carom.Body): boolean
---@field isWallSliding fun(self: carom.Body): boolean
---@field isHanging fun(self: carom.Body): boolean
--- Whether a platformer is in the air on a tether that has pulled it.
---@field isSwinging fun(self: carom.Body): boolean
---@field canDash fun(self: carom.Body): boolean
---@field getAirJumpsLeft fun(self: carom.Body): integer
--- How a character jumped in the last update.
---@field jumped fun(self: carom.Body): carom.Jump?
--- How fast a character was falling, if it landed in the last update.
---@field landed fun(self: carom.Body): number?
--- Whether a character hit a ceiling in the last update.
---@field bumped fun(self: carom.Body): boolean
--- Whether a character began a dash in the last update.
---@field dashed fun(self: carom.Body): boolean
---@field getTag fun(self: carom.Body): integer
---@field setTag fun(self: carom.Body, tag: integer)
---@field getLayers fun(self: carom.Body): integer
---@field setLayers fun(self: carom.Body, layers: integer)
---@field getMask fun(self: carom.Body): integer
---@field setMask fun(self: carom.Body, mask: integer)
---@field isSensor fun(self: carom.Body): boolean
---@field setSensor fun(self: carom.Body, sensor: boolean)
---@field isOneWay fun(self: carom.Body): boolean
---@field setOneWay fun(self: carom.Body, oneWay: boolean)
---@field isLadder fun(self: carom.Body): boolean
---@field setLadder fun(self: carom.Body, ladder: boolean)
---@field isBullet fun(self: carom.Body): boolean
---@field setBullet fun(self: carom.Body, bullet: boolean)
---@field isFlipped fun(self: carom.Body): boolean
---@field setFlipped fun(self: carom.Body, flipped: boolean)
---@field getFriction fun(self: carom.Body): number
---@field setFriction fun(self: carom.Body, friction: number)
---@field getRestitution fun(self: carom.Body): number
---@field setRestitution fun(self: carom.Body, restitution: number)
---@field getConveyor fun(self: carom.Body): number
---@field setConveyor fun(self: carom.Body, conveyor: number)
---@field getMass fun(self: carom.Body): number
---@field setMass fun(self: carom.Body, mass: number)
---@field getGravityScale fun(self: carom.Body): number
---@field setGravityScale fun(self: carom.Body, gravityScale: number)
---@field getDrag fun(self: carom.Body): number
---@field setDrag fun(self: carom.Body, drag: number)
---@field getMaxSpeed fun(self: carom.Body): number
---@field setMaxSpeed fun(self: carom.Body, maxSpeed: number)
---@field getBumper fun(self: carom.Body): number
---@field setBumper fun(self: carom.Body, bumper: number)
---@field getAngle fun(self: carom.Body): number
---@field setAngle fun(self: carom.Body, angle: number)
---@field getAngularVelocity fun(self: carom.Body): number
---@field setAngularVelocity fun(self: carom.Body, angularVelocity: number)
---@field getRestitutionMix fun(self: carom.Body): carom.Mix
---@field setRestitutionMix fun(self: carom.Body, restitutionMix: carom.Mix)
---@field getUp fun(self: carom.Body): carom.Up
---@field setUp fun(self: carom.Body, up: carom.Up)
---@field carriesRiders fun(self: carom.Body): boolean
---@field setCarriesRiders fun(self: carom.Body, carriesRiders: boolean)

---@class carom
--- Cell 0, 0 has its corner at the origin. Tile 0 is empty, and tile 1 is full.
---@field newTileGrid fun(originX: number, originY: number, cellSizeX: number, cellSizeY: number): carom.TileGrid

---@class carom.TileGrid
--- Frees it now, without waiting for the collector.
---@field release fun(self: carom.TileGrid): boolean
--- A new kind of tile. Its shape is measured from the cell's corner; with none, it fills the cell.
---@field define fun(self: carom.TileGrid, shape: carom.Shape?, tileOptions: carom.TileOptions?): integer
--- A new kind of tile. Its shape is measured from the cell's corner; with none, it fills the cell.
---@field define fun(self: carom.TileGrid, shapeX: number, shapeY: number, shapeWidth: number, shapeHeight: number, tileOptions: carom.TileOptions?): integer
--- Changes a kind of tile, in every cell that holds it.
---@field redefine fun(self: carom.TileGrid, tile: integer, shape: carom.Shape?, tileOptions: carom.TileOptions?)
--- Changes a kind of tile, in every cell that holds it.
---@field redefine fun(self: carom.TileGrid, tile: integer, shapeX: number, shapeY: number, shapeWidth: number, shapeHeight: number, tileOptions: carom.TileOptions?)
--- What a kind of tile was defined as.
---@field getTile fun(self: carom.TileGrid, tile: integer): carom.Tile?
--- The tile in a cell, or 0.
---@field get fun(self: carom.TileGrid, cellColumn: number, cellRow: number): integer
--- Puts a tile in a cell. To change a grid that is in a world, call `set_tile` on its body.
---@field set fun(self: carom.TileGrid, cellColumn: number, cellRow: number, tile: integer)
--- Those that are not empty.
---@field getCells fun(self: carom.TileGrid): carom.GridCell[]
--- The column and row that hold a point.
---@field cellAt fun(self: carom.TileGrid, pointX: number, pointY: number): number, number
---@field cellRect fun(self: carom.TileGrid, cellColumn: number, cellRow: number): number, number, number, number
--- The bounds of its cells, unless all are empty.
---@field getRect fun(self: carom.TileGrid): number?, number?, number?, number?
---@field getOrigin fun(self: carom.TileGrid): number, number
---@field getCellSize fun(self: carom.TileGrid): number, number

---@class carom
---@field rectFromCenter fun(centerX: number, centerY: number, sizeX: number, sizeY: number): carom.Shape
---@field rectFromCorners fun(aX: number, aY: number, bX: number, bY: number): carom.Shape

---@class carom.Shape
--- Its bounds.
---@field getRect fun(self: carom.Shape): number, number, number, number
---@field getCenter fun(self: carom.Shape): number, number
--- Its convex parts.
---@field getParts fun(self: carom.Shape): carom.Shape[]
---@field translated fun(self: carom.Shape, offsetX: number, offsetY: number): carom.Shape
--- Its bounds, with a margin on every side.
---@field expanded fun(self: carom.Shape, margin: number): carom.Shape
--- The bounds of both.
---@field union fun(self: carom.Shape, other: carom.Shape): carom.Shape
--- The bounds of both.
---@field union fun(self: carom.Shape, otherX: number, otherY: number, otherWidth: number, otherHeight: number): carom.Shape

---@class carom
--- Whether one reaches inside the other.
---@field overlaps fun(a: carom.Shape|carom.Body, b: carom.Shape|carom.Body): boolean
--- Whether one reaches inside the other.
---@field overlaps fun(aX: number, aY: number, aWidth: number, aHeight: number, bX: number, bY: number, bWidth: number, bHeight: number): boolean
--- Whether they overlap or share a boundary.
---@field touches fun(a: carom.Shape|carom.Body, b: carom.Shape|carom.Body): boolean
--- Whether they overlap or share a boundary.
---@field touches fun(aX: number, aY: number, aWidth: number, aHeight: number, bX: number, bY: number, bWidth: number, bHeight: number): boolean
--- Whether a point is inside a shape or on its boundary.
---@field contains fun(shape: carom.Shape|carom.Body, pointX: number, pointY: number): boolean
--- Whether a point is inside a shape or on its boundary.
---@field contains fun(shapeX: number, shapeY: number, shapeWidth: number, shapeHeight: number, pointX: number, pointY: number): boolean
--- The shortest way to put the first out of the second.
---@field contact fun(a: carom.Shape|carom.Body, b: carom.Shape|carom.Body): carom.Contact?
--- The shortest way to put the first out of the second.
---@field contact fun(aX: number, aY: number, aWidth: number, aHeight: number, bX: number, bY: number, bWidth: number, bHeight: number): carom.Contact?
--- The gap between two shapes, or 0 if they touch.
---@field distance fun(a: carom.Shape|carom.Body, b: carom.Shape|carom.Body): number
--- The gap between two shapes, or 0 if they touch.
---@field distance fun(aX: number, aY: number, aWidth: number, aHeight: number, bX: number, bY: number, bWidth: number, bHeight: number): number
--- The point of a shape that is nearest to another point.
---@field closestPoint fun(shape: carom.Shape|carom.Body, pointX: number, pointY: number): number, number
--- The point of a shape that is nearest to another point.
---@field closestPoint fun(shapeX: number, shapeY: number, shapeWidth: number, shapeHeight: number, pointX: number, pointY: number): number, number
--- Where a ray enters a shape.
---@field raycast fun(fromX: number, fromY: number, toX: number, toY: number, shape: carom.Shape|carom.Body): carom.Impact?
--- Where a ray enters a shape.
---@field raycast fun(fromX: number, fromY: number, toX: number, toY: number, shapeX: number, shapeY: number, shapeWidth: number, shapeHeight: number): carom.Impact?
--- Where a moving shape first meets another.
---@field sweep fun(shape: carom.Shape|carom.Body, deltaX: number, deltaY: number, other: carom.Shape|carom.Body): carom.Impact?
--- Where a moving shape first meets another.
---@field sweep fun(shapeX: number, shapeY: number, shapeWidth: number, shapeHeight: number, deltaX: number, deltaY: number, otherX: number, otherY: number, otherWidth: number, otherHeight: number): carom.Impact?
--- The moving body's own side, for a normal that points toward it.
---@field sideFromNormal fun(normalX: number, normalY: number, up: carom.Up?): carom.Side
---@field oppositeSide fun(side: carom.Side): carom.Side
--- Whether a velocity goes into a surface, along it or away from it.
---@field approach fun(velocityX: number, velocityY: number, normalX: number, normalY: number): carom.Approach
--- The velocity after hitting a surface. One that is leaving is not changed.
---@field bounce fun(velocityX: number, velocityY: number, normalX: number, normalY: number, restitution: number): number, number
--- The heading after a bounce off a wall at an angle.
---@field reflectAngle fun(angle: number, wallAngle: number): number
---@field approach3d fun(velocityX: number, velocityY: number, velocityZ: number, normalX: number, normalY: number, normalZ: number): carom.Approach
---@field bounce3d fun(velocityX: number, velocityY: number, velocityZ: number, normalX: number, normalY: number, normalZ: number, restitution: number): number, number, number
---@field reflect3d fun(vectorX: number, vectorY: number, vectorZ: number, normalX: number, normalY: number, normalZ: number): number, number, number
---@field newBox3 fun(cornerX: number, cornerY: number, cornerZ: number, sizeX: number, sizeY: number, sizeZ: number): carom.Box3
---@field box3FromCenter fun(centerX: number, centerY: number, centerZ: number, sizeX: number, sizeY: number, sizeZ: number): carom.Box3

---@class carom.Box3
--- Frees it now, without waiting for the collector.
---@field release fun(self: carom.Box3): boolean
---@field getMin fun(self: carom.Box3): number, number, number
---@field getMax fun(self: carom.Box3): number, number, number
---@field contains fun(self: carom.Box3, pointX: number, pointY: number, pointZ: number): boolean
---@field overlaps fun(self: carom.Box3, other: carom.Box3): boolean
---@field touches fun(self: carom.Box3, other: carom.Box3): boolean

---@class carom.vector
---@field length fun(vectorX: number, vectorY: number): number
---@field lengthSquared fun(vectorX: number, vectorY: number): number
---@field distance fun(aX: number, aY: number, bX: number, bY: number): number
---@field distanceSquared fun(aX: number, aY: number, bX: number, bY: number): number
---@field dot fun(aX: number, aY: number, bX: number, bY: number): number
--- A quarter turn, clockwise if y is down.
---@field perp fun(vectorX: number, vectorY: number): number, number
--- Positive if the second is clockwise from the first, with y down.
---@field perpDot fun(aX: number, aY: number, bX: number, bY: number): number
---@field lerp fun(aX: number, aY: number, bX: number, bY: number, share: number): number, number
---@field normalizeOrZero fun(vectorX: number, vectorY: number): number, number
---@field clampLengthMax fun(vectorX: number, vectorY: number, limit: number): number, number
---@field reflect fun(vectorX: number, vectorY: number, normalX: number, normalY: number): number, number
---@field rotateAngle fun(vectorX: number, vectorY: number, angle: number): number, number
---@field fromAngle fun(angle: number): number, number
---@field toAngle fun(vectorX: number, vectorY: number): number

---@class carom
--- A particle that forces move, with no world.
---@field newPointMass fun(positionX: number, positionY: number, mass: number?): carom.PointMass

---@class carom.PointMass
--- Frees it now, without waiting for the collector.
---@field release fun(self: carom.PointMass): boolean
--- Moves it by the forces that were applied since the last step, and forgets them.
---@field step fun(self: carom.PointMass, dt: number)
--- For the next step only.
---@field applyForce fun(self: carom.PointMass, forceX: number, forceY: number)
--- For the next step only, whatever its mass.
---@field applyAcceleration fun(self: carom.PointMass, accelerationX: number, accelerationY: number)
--- Changes its velocity at once, by the impulse over its mass.
---@field applyImpulse fun(self: carom.PointMass, impulseX: number, impulseY: number)
--- Applied in every step, it leaves e^-rate of the speed after a second.
---@field applyDrag fun(self: carom.PointMass, rate: number)
--- A force of the coefficient times the square of its speed.
---@field applyQuadraticDrag fun(self: carom.PointMass, coefficient: number)
--- Slows it in the next step, and never turns it back.
---@field applyFriction fun(self: carom.PointMass, coefficient: number, normalForce: number)
--- Applies the edges to a body of this size. Call it after each step.
---@field confine fun(self: carom.PointMass, bounds: carom.Bounds, sizeX: number, sizeY: number): carom.EdgesMet
---@field getPosition fun(self: carom.PointMass): number, number
---@field setPosition fun(self: carom.PointMass, positionX: number, positionY: number)
---@field getVelocity fun(self: carom.PointMass): number, number
---@field setVelocity fun(self: carom.PointMass, velocityX: number, velocityY: number)
---@field getMass fun(self: carom.PointMass): number
---@field setMass fun(self: carom.PointMass, mass: number)
---@field setMaxSpeed fun(self: carom.PointMass, maxSpeed: number?)
--- The direction of its velocity, or at rest the last one.
---@field getFacing fun(self: carom.PointMass): number, number
---@field isOutOfRange fun(self: carom.PointMass): boolean

---@class carom
---@field newSpring fun(restLength: number, stiffness: number, damping: number): carom.Spring

---@class carom.Spring
--- Frees it now, without waiting for the collector.
---@field release fun(self: carom.Spring): boolean
--- On one end, from its position and velocity relative to the other.
---@field force fun(self: carom.Spring, offsetX: number, offsetY: number, velocityX: number, velocityY: number): number, number

---@class carom
--- The edges of an area. Each is a word, or the restitution of a bounce; `edge` sets all four.
---@field newBounds fun(areaX: number, areaY: number, areaWidth: number, areaHeight: number, boundsOptions: carom.BoundsOptions?): carom.Bounds

---@class carom.Bounds
--- Frees it now, without waiting for the collector.
---@field release fun(self: carom.Bounds): boolean
--- The new position and velocity of a body of this size, and the edges that it met.
---@field confine fun(self: carom.Bounds, positionX: number, positionY: number, velocityX: number, velocityY: number, sizeX: number, sizeY: number): number, number, number, number, carom.EdgesMet

---@class carom
--- A clock for what is stepped outside a world.
---@field newFixedStep fun(hz: number): carom.FixedStep

---@class carom.FixedStep
--- Frees it now, without waiting for the collector.
---@field release fun(self: carom.FixedStep): boolean
--- How many steps to take.
---@field advance fun(self: carom.FixedStep, seconds: number): integer
---@field getDt fun(self: carom.FixedStep): number
--- How far it is into the next step, from 0 to 1.
---@field getAlpha fun(self: carom.FixedStep): number
---@field reset fun(self: carom.FixedStep)
--- The most seconds that it takes from one frame.
---@field setLongestFrame fun(self: carom.FixedStep, seconds: number)

---@class carom
--- Points for a mover's position to pass through.
---@field newMoverPath fun(points: number[], speed: number, moverPathOptions: carom.MoverPathOptions?): carom.MoverPath

---@class carom.MoverPath
--- Frees it now, without waiting for the collector.
---@field release fun(self: carom.MoverPath): boolean
--- As x, y, x, y.
---@field getPoints fun(self: carom.MoverPath): number[]
---@field getRepeats fun(self: carom.MoverPath): carom.Repeat
--- The seconds after which it repeats, or ends.
---@field getDuration fun(self: carom.MoverPath): number
--- Where a mover on it is, some seconds after its start.
---@field positionAt fun(self: carom.MoverPath, seconds: number): number, number

---@class carom.Body
--- A mover's path, and how many seconds it is into the present round of it.
---@field getPath fun(self: carom.Body): carom.MoverPath?, number?
--- Teleports a mover on to a path, some seconds after its start. With no path, it stops.
---@field setPath fun(self: carom.Body, path: carom.MoverPath?, seconds: number?)
--- The point round which a mover turns, which is then its position.
---@field setPivot fun(self: carom.Body, pivotX: number, pivotY: number)
--- Its gravity, drag, current and buoyancy, if it is a zone.
---@field getZone fun(self: carom.Body): carom.Zone?
--- Makes it a sensor with its own gravity, drag, current and buoyancy, or with none a plain sensor.
---@field setZone fun(self: carom.Body, zone: carom.ZoneOptions?)
--- Ties it to a point, by a rope of at most this length.
---@field tether fun(self: carom.Body, anchorX: number, anchorY: number, length: number)
--- Ties it to another body, at an offset from that body's position.
---@field tetherTo fun(self: carom.Body, anchor: carom.Body, length: number, offsetX: number?, offsetY: number?)
--- Its rope, if it has one. Draw that to the `point`.
---@field getTether fun(self: carom.Body): carom.Tether?
--- Reels its tether in or out.
---@field setTetherLength fun(self: carom.Body, length: number)
--- Lets go of its rope.
---@field untether fun(self: carom.Body)
--- Keeps a sensor at an offset from another body, through every move.
---@field attachTo fun(self: carom.Body, leader: carom.Body, offsetX: number?, offsetY: number?)
--- Has it stop following another body, or hanging from one.
---@field detach fun(self: carom.Body)
--- The body that it follows or hangs from.
---@field getLeader fun(self: carom.Body): carom.Body?
--- Holds a platformer still on another body, which carries it. With none, it lets go.
---@field setHanging fun(self: carom.Body, other: carom.Body?)

---@class carom.World
--- Has two bodies pass through each other or, with false, no longer.
---@field ignorePair fun(self: carom.World, body: carom.Body, other: carom.Body, ignore: boolean?)
---@field isPairIgnored fun(self: carom.World, body: carom.Body, other: carom.Body): boolean

---@class carom
--- The view's size is in pixels of the screen.
---@field newCamera fun(viewSizeX: number, viewSizeY: number): carom.Camera

---@class carom.Camera
--- Frees it now, without waiting for the collector.
---@field release fun(self: carom.Camera): boolean
--- Follows a target. Call it in every frame, with the frame's time.
---@field update fun(self: carom.Camera, targetX: number, targetY: number, dt: number)
--- Settles on a target at once.
---@field jumpTo fun(self: carom.Camera, targetX: number, targetY: number)
--- Keeps up with the target exactly.
---@field followLocked fun(self: carom.Camera)
--- Closes half the distance in this many seconds.
---@field followLag fun(self: carom.Camera, halfLife: number)
--- Closes a share of the distance in each tick, at any frame rate.
---@field followLagPerTick fun(self: carom.Camera, share: number, hz: number)
--- Overshoots if the friction is below twice the square root of the stiffness.
---@field followSpring fun(self: carom.Camera, stiffness: number, friction: number)
--- A tremor that fades.
---@field shake fun(self: carom.Camera, amplitude: number, seconds: number)
---@field getCenter fun(self: carom.Camera): number, number
---@field setCenter fun(self: carom.Camera, centerX: number, centerY: number)
--- A box that the target can roam before the camera moves.
---@field setDeadZone fun(self: carom.Camera, sizeX: number, sizeY: number)
--- Keeps the view inside a box, or with none frees it.
---@field setLimits fun(self: carom.Camera, limitsX: number?, limitsY: number?, limitsWidth: number?, limitsHeight: number?)
--- Shifts the view toward where the target will be, by at most the reach.
---@field setLookAhead fun(self: carom.Camera, seconds: number, reachX: number, reachY: number)
--- Aims the centre of the view this far from the target.
---@field setOffset fun(self: carom.Camera, offsetX: number, offsetY: number)
--- Has the view scroll by whole pixels.
---@field setPixelSnap fun(self: carom.Camera, snap: boolean)
---@field setUp fun(self: carom.Camera, up: carom.Up)
---@field getViewSize fun(self: carom.Camera): number, number
---@field setViewSize fun(self: carom.Camera, viewSizeX: number, viewSizeY: number)
---@field getZoom fun(self: carom.Camera): number
--- Screen pixels for each unit of the world.
---@field setZoom fun(self: carom.Camera, zoom: number)
--- The part of the world that is in view.
---@field getVisible fun(self: carom.Camera): number, number, number, number
---@field toScreen fun(self: carom.Camera, pointX: number, pointY: number): number, number
---@field toWorld fun(self: carom.Camera, pointX: number, pointY: number): number, number

---@class carom
--- What steers, as it is in this frame. Its methods return accelerations.
---@field newAgent fun(positionX: number, positionY: number, velocityX: number, velocityY: number, maxSpeed: number, maxAcceleration: number): carom.Agent

---@class carom.Agent
--- Frees it now, without waiting for the collector.
---@field release fun(self: carom.Agent): boolean
--- Goes to a point at top speed.
---@field seek fun(self: carom.Agent, targetX: number, targetY: number): number, number
--- Stops on a point, without overshooting.
---@field arrive fun(self: carom.Agent, targetX: number, targetY: number, slowingRadius: number): number, number
--- Goes away from a point that is within range.
---@field flee fun(self: carom.Agent, threatX: number, threatY: number, range: number): number, number
--- Seeks where a moving target is going.
---@field pursue fun(self: carom.Agent, targetX: number, targetY: number, velocityX: number, velocityY: number): number, number
--- Flees from where a moving threat is going.
---@field evade fun(self: carom.Agent, threatX: number, threatY: number, velocityX: number, velocityY: number, range: number): number, number
--- Roams. Keep the same `wander` from frame to frame.
---@field wander fun(self: carom.Agent, wander: carom.Wander, dt: number): number, number
--- Visits the points of a route, which remembers how far it has come.
---@field followRoute fun(self: carom.Agent, route: carom.Route): number, number
--- Turns from what a circle would run into within some seconds. Exclude the agent's own body.
---@field avoidWalls fun(self: carom.Agent, world: carom.World, radius: number, seconds: number, filter: carom.Filter?): number, number
--- Keeps its distance from its neighbours, as `get_neighbors` lists them.
---@field separate fun(self: carom.Agent, neighbors: number[], spacing: number): number, number
--- Goes the way that its neighbours go.
---@field align fun(self: carom.Agent, neighbors: number[]): number, number
--- Stays near its neighbours.
---@field cohere fun(self: carom.Agent, neighbors: number[]): number, number
--- The sum of accelerations, each listed as x, y and a weight, within the agent's limit.
---@field blend fun(self: carom.Agent, weighted: number[]): number, number

---@class carom.Body
--- For flocking: x, y, vx and vy of each body within range, in one list.
---@field getNeighbors fun(self: carom.Body, range: number, filter: carom.Filter?): number[]

---@class carom
--- The state of a random walk. One seed always takes the same walk.
---@field newWander fun(seed: integer): carom.Wander
--- Each point counts as reached from within `reach`.
---@field newRoute fun(points: carom.Points, reach: number, looped: boolean?): carom.Route

---@class carom.Route
--- Frees it now, without waiting for the collector.
---@field release fun(self: carom.Route): boolean
---@field getNextPoint fun(self: carom.Route): number?, number?
---@field getPoints fun(self: carom.Route): number[]

---@class carom
--- What an eye sees. The half-angle is in radians.
---@field newViewCone fun(eyeX: number, eyeY: number, facingX: number, facingY: number, halfAngle: number, range: number): carom.ViewCone

---@class carom.ViewCone
--- Frees it now, without waiting for the collector.
---@field release fun(self: carom.ViewCone): boolean
--- Walls aside.
---@field contains fun(self: carom.ViewCone, pointX: number, pointY: number): boolean
--- Walls aside.
---@field touches fun(self: carom.ViewCone, shape: carom.Shape|carom.Body): boolean
--- Walls aside.
---@field touches fun(self: carom.ViewCone, shapeX: number, shapeY: number, shapeWidth: number, shapeHeight: number): boolean
--- The filter picks what blocks the view. Exclude the watcher's own body.
---@field seesBody fun(self: carom.ViewCone, body: carom.Body, filter: carom.Filter?): boolean
---@field seesPoint fun(self: carom.ViewCone, world: carom.World, pointX: number, pointY: number, filter: carom.Filter?): boolean
--- Whether any part of it is seen.
---@field seesShape fun(self: carom.ViewCone, world: carom.World, shape: carom.Shape|carom.Body, filter: carom.Filter?): boolean
--- Whether any part of it is seen.
---@field seesShape fun(self: carom.ViewCone, world: carom.World, shapeX: number, shapeY: number, shapeWidth: number, shapeHeight: number, filter: carom.Filter?): boolean
--- The eye and then the rim of all that it sees, as x, y, x, y: a fan of triangles.
---@field visibleRegion fun(self: carom.ViewCone, world: carom.World, filter: carom.Filter?): number[]

---@class carom
--- Where an agent of this shape can go in an area, seen from above. `costs` lists layers and a factor for each.
---@field newNavGrid fun(world: carom.World, areaX: number, areaY: number, areaWidth: number, areaHeight: number, shape: carom.Shape|carom.Body, options: carom.GridOptions?): carom.NavGrid
--- Where an agent of this shape can go in an area, seen from above. `costs` lists layers and a factor for each.
---@field newNavGrid fun(world: carom.World, areaX: number, areaY: number, areaWidth: number, areaHeight: number, shapeX: number, shapeY: number, shapeWidth: number, shapeHeight: number, options: carom.GridOptions?): carom.NavGrid

---@class carom.NavGrid
--- Frees it now, without waiting for the collector.
---@field release fun(self: carom.NavGrid): boolean
--- Reads the world again round an area in which a tile or a fixed body has changed.
---@field update fun(self: carom.NavGrid, world: carom.World, changedX: number, changedY: number, changedWidth: number, changedHeight: number)
--- The cheapest path, pulled straight, or else one to the nearest place that can be reached.
---@field findPath fun(self: carom.NavGrid, startX: number, startY: number, goalX: number, goalY: number): carom.Path
--- Whether the agent can go straight from one position to another.
---@field isClear fun(self: carom.NavGrid, fromX: number, fromY: number, toX: number, toY: number): boolean
--- The x, y and cost of each place where the agent fits, in one list.
---@field getPlaces fun(self: carom.NavGrid): number[]

---@class carom
--- The way to one goal from everywhere on a grid.
---@field newFlowField fun(grid: carom.NavGrid, goalX: number, goalY: number): carom.FlowField

---@class carom.FlowField
--- Frees it now, without waiting for the collector.
---@field release fun(self: carom.FlowField): boolean
--- Call it when the goal has moved or the grid has been updated. Returns where it leads.
---@field aim fun(self: carom.FlowField, goalX: number, goalY: number): number?, number?
--- The point for an agent to seek, if there is a way from its position.
---@field nextPoint fun(self: carom.FlowField, positionX: number, positionY: number): number?, number?
--- The same for many, as x, y, x, y. An agent with no way gets its own position.
---@field nextPoints fun(self: carom.FlowField, positions: carom.Points): number[]
--- The length of the way from a position, with dear ground counted at its cost.
---@field cost fun(self: carom.FlowField, positionX: number, positionY: number): number?

---@class carom
--- The walks, jumps and climbs that work for platformers of this one's shape and tuning.
---@field newPlatformGraph fun(body: carom.Body, options: carom.GraphOptions?): carom.PlatformGraph

---@class carom.PlatformGraph
--- Frees it now, without waiting for the collector.
---@field release fun(self: carom.PlatformGraph): boolean
--- Where the character can stand or hang on a ladder, as x, y, x, y.
---@field getPlaces fun(self: carom.PlatformGraph): number[]
---@field getLinks fun(self: carom.PlatformGraph): carom.Link[]
--- The quickest chain of links between the places at or under two points, if there is one.
---@field route fun(self: carom.PlatformGraph, startX: number, startY: number, goalX: number, goalY: number): carom.Link[]?
--- The places to which there is a route, as x, y, x, y.
---@field reachable fun(self: carom.PlatformGraph, startX: number, startY: number): number[]

---@class carom.Body
--- Has a platformer make for a body, or a point, in every step until `control` is called. A save forgets it.
---@field follow fun(self: carom.Body, graph: carom.PlatformGraph, target: carom.Body)
--- Has a platformer make for a body, or a point, in every step until `control` is called. A save forgets it.
---@field follow fun(self: carom.Body, graph: carom.PlatformGraph, targetX: number, targetY: number)
--- How a platformer is getting on, if it is following.
---@field getProgress fun(self: carom.Body): carom.Progress?
--- The links that it has still to take.
---@field getRoute fun(self: carom.Body): carom.Link[]

---@class carom
--- From the disk, with the roles in the carom.toml beside it.
---@field openLevel fun(path: string, options: carom.LevelOptions?): carom.Level
--- Each level of a project by itself.
---@field openLevels fun(path: string, options: carom.LevelOptions?): carom.Level[]

---@class carom.Level
--- Frees it now, without waiting for the collector.
---@field release fun(self: carom.Level): boolean
--- Where the player starts, if the level says.
---@field getPlayer fun(self: carom.Level): carom.Object?
--- What a game spawns, such as coins, enemies and movers: all, or those of one role.
---@field getThings fun(self: carom.Level, role: carom.Role?): carom.Object[]
--- Every object, with a role or without.
---@field getObjects fun(self: carom.Level): carom.Object[]
---@field getLayers fun(self: carom.Level): carom.Layer[]
--- Those of a layer, counted from 1.
---@field getCells fun(self: carom.Level, layer: integer): carom.LayerCell[]
---@field getTerrain fun(self: carom.Level): carom.Terrain[]
--- The convex pieces of terrain in a view.
---@field terrainIn fun(self: carom.Level, viewX: number, viewY: number, viewWidth: number, viewHeight: number): carom.Piece[]
--- The images that its art is cut from.
---@field getTextures fun(self: carom.Level): carom.Texture[]
--- Which part of which texture goes where in a view, from the bottom up, after a time.
---@field artIn fun(self: carom.Level, viewX: number, viewY: number, viewWidth: number, viewHeight: number, seconds: number): carom.Sprite[]
--- The sprites of one of all its things, counted from 1, where that starts.
---@field artOf fun(self: carom.Level, thing: integer, seconds: number): carom.Sprite[]
--- The roles of the terrain and the things at a point.
---@field rolesAt fun(self: carom.Level, pointX: number, pointY: number): carom.Role[]
---@field count fun(self: carom.Level, role: carom.Role): integer
---@field getRect fun(self: carom.Level): number, number, number, number
--- The `unit` for its world.
---@field getUnit fun(self: carom.Level): number
---@field getTileSize fun(self: carom.Level): number, number
--- Where it lies among the other levels of its project or world.
---@field getWorldPosition fun(self: carom.Level): number, number
---@field getName fun(self: carom.Level): string
---@field getFullName fun(self: carom.Level): string
--- Those of all the levels in its file.
---@field getLevelNames fun(self: carom.Level): string[]
--- The rooms that adjoin it.
---@field getNeighbors fun(self: carom.Level): carom.AdjoiningRoom[]
--- The files that were read, to watch for changes.
---@field getFiles fun(self: carom.Level): string[]
--- The images that it names, to load or ship them.
---@field getImages fun(self: carom.Level): string[]
--- Red, green and blue, from 0 to 1.
---@field getBackground fun(self: carom.Level): number[]?
---@field getProperties fun(self: carom.Level): table
--- What was left out or repaired, and what its author should know.
---@field getWarnings fun(self: carom.Level): carom.Warning[]
---@field looksTopDown fun(self: carom.Level): boolean

---@class carom.Motion
--- Frees it now, without waiting for the collector.
---@field release fun(self: carom.Motion): boolean
--- Where a thing is after a time, from where it started.
---@field offsetAt fun(self: carom.Motion, seconds: number): number, number
--- Of one that never turns back.
---@field getVelocity fun(self: carom.Motion): number?, number?
--- The far end of one that goes to and fro.
---@field getOffset fun(self: carom.Motion): number?, number?
--- Of one that goes to and fro.
---@field getSpeed fun(self: carom.Motion): number?
--- How far past its start one that goes to and fro comes back.
---@field getBack fun(self: carom.Motion): number?

---@class carom
---@field isTerrain fun(role: carom.Role): boolean
--- The tag that a level gives to bodies of a role.
---@field roleTag fun(role: carom.Role): integer

---@class carom.World
--- JSON, which Rust and Python open too.
---@field save fun(self: carom.World): string

---@class carom
--- Opens what `save` gave, in any language.
---@field loadWorld fun(save: string): carom.World

---@class carom.TileGrid
---@field clone fun(self: carom.TileGrid): carom.TileGrid
---@field save fun(self: carom.TileGrid): string

---@class carom
---@field loadTileGrid fun(save: string): carom.TileGrid

---@class carom.Camera
---@field clone fun(self: carom.Camera): carom.Camera
---@field save fun(self: carom.Camera): string

---@class carom
---@field loadCamera fun(save: string): carom.Camera

---@class carom.PointMass
---@field clone fun(self: carom.PointMass): carom.PointMass
---@field save fun(self: carom.PointMass): string

---@class carom
---@field loadPointMass fun(save: string): carom.PointMass

---@class carom.Spring
---@field clone fun(self: carom.Spring): carom.Spring
---@field save fun(self: carom.Spring): string

---@class carom
---@field loadSpring fun(save: string): carom.Spring

---@class carom.Bounds
---@field clone fun(self: carom.Bounds): carom.Bounds
---@field save fun(self: carom.Bounds): string

---@class carom
---@field loadBounds fun(save: string): carom.Bounds

---@class carom.FixedStep
---@field clone fun(self: carom.FixedStep): carom.FixedStep
---@field save fun(self: carom.FixedStep): string

---@class carom
---@field loadFixedStep fun(save: string): carom.FixedStep

---@class carom.Route
---@field clone fun(self: carom.Route): carom.Route
---@field save fun(self: carom.Route): string

---@class carom
---@field loadRoute fun(save: string): carom.Route

---@class carom.MoverPath
---@field clone fun(self: carom.MoverPath): carom.MoverPath
---@field save fun(self: carom.MoverPath): string

---@class carom
---@field loadMoverPath fun(save: string): carom.MoverPath

---@class carom.Wander
--- Frees it now, without waiting for the collector.
---@field release fun(self: carom.Wander): boolean
---@field clone fun(self: carom.Wander): carom.Wander
---@field save fun(self: carom.Wander): string

---@class carom
---@field loadWander fun(save: string): carom.Wander

---@class carom.ViewCone
---@field clone fun(self: carom.ViewCone): carom.ViewCone
---@field save fun(self: carom.ViewCone): string

---@class carom
---@field loadViewCone fun(save: string): carom.ViewCone

---@class carom.WorldOptions
---@field unit? number
---@field gravity? carom.Pair
---@field up? carom.Up
---@field sleep? boolean
---@field hz? number
---@field longestFrame? number
---@field smooth? boolean

---@class carom.FixedOptions
---@field tag? number
---@field layers? number
---@field mask? number
---@field sensor? boolean
---@field oneWay? boolean
---@field ladder? boolean
---@field friction? number
---@field restitution? number
---@field conveyor? number
---@field restitutionMix? carom.Mix
---@field bumper? number
---@field zone? carom.ZoneOptions
---@field data? any

---@class carom.MoverOptions
---@field tag? number
---@field layers? number
---@field mask? number
---@field sensor? boolean
---@field oneWay? boolean
---@field ladder? boolean
---@field velocity? carom.Pair
---@field friction? number
---@field restitution? number
---@field conveyor? number
---@field restitutionMix? carom.Mix
---@field bumper? number
---@field carriesRiders? boolean
---@field angularVelocity? number
---@field pivot? carom.Pair
---@field zone? carom.ZoneOptions
---@field path? carom.MoverPath
---@field data? any

---@class carom.ActorOptions
---@field tag? number
---@field layers? number
---@field mask? number
---@field sensor? boolean
---@field oneWay? boolean
---@field friction? number
---@field restitution? number
---@field conveyor? number
---@field mass? number
---@field restitutionMix? carom.Mix
---@field bumper? number
---@field carriesRiders? boolean
---@field zone? carom.ZoneOptions
---@field data? any

---@class carom.DynamicOptions
---@field tag? number
---@field layers? number
---@field mask? number
---@field sensor? boolean
---@field oneWay? boolean
---@field bullet? boolean
---@field velocity? carom.Pair
---@field friction? number
---@field restitution? number
---@field conveyor? number
---@field mass? number
---@field gravityScale? number
---@field drag? number
---@field maxSpeed? number
---@field restitutionMix? carom.Mix
---@field zone? carom.ZoneOptions
---@field data? any

---@class carom.PlatformerOptions
---@field tag? number
---@field layers? number
---@field mask? number
---@field sensor? boolean
---@field oneWay? boolean
---@field velocity? carom.Pair
---@field friction? number
---@field restitution? number
---@field conveyor? number
---@field mass? number
---@field restitutionMix? carom.Mix
---@field bumper? number
---@field carriesRiders? boolean
---@field zone? carom.ZoneOptions
---@field gravity? number
---@field timeToApex? number
---@field runSpeed? number
---@field runAcceleration? number
---@field airAcceleration? number
---@field groundFriction? number
---@field airFriction? number
---@field jumpHeight? number
---@field jumpCut? number
---@field apexGravity? number
---@field apexSpeed? number
---@field fallGravity? number
---@field maxFallSpeed? number
---@field coyoteTime? number
---@field jumpBuffer? number
---@field cornerCorrection? number
---@field maxSlope? number
---@field stepHeight? number
---@field floorSnap? number
---@field wallSlideSpeed? number
---@field wallJumpSpeed? number
---@field dashSpeed? number
---@field dashTime? number
---@field climbSpeed? number
---@field pushSpeed? number
---@field airJumps? number
---@field slideOnCeilings? boolean
---@field wallSlide? boolean
---@field wallJump? boolean
---@field dash? boolean
---@field keepPlatformSpeed? boolean
---@field dropThrough? boolean
---@field data? any

---@class carom.TopDownOptions
---@field tag? number
---@field layers? number
---@field mask? number
---@field sensor? boolean
---@field oneWay? boolean
---@field velocity? carom.Pair
---@field friction? number
---@field restitution? number
---@field conveyor? number
---@field mass? number
---@field restitutionMix? carom.Mix
---@field bumper? number
---@field carriesRiders? boolean
---@field zone? carom.ZoneOptions
---@field runSpeed? number
---@field runAcceleration? number
---@field groundFriction? number
---@field cornerCorrection? number
---@field dashSpeed? number
---@field dashTime? number
---@field pushSpeed? number
---@field dash? boolean
---@field data? any

---@class carom.Tuning
---@field gravity? number
---@field timeToApex? number
---@field runSpeed? number
---@field runAcceleration? number
---@field airAcceleration? number
---@field groundFriction? number
---@field airFriction? number
---@field jumpHeight? number
---@field jumpCut? number
---@field apexGravity? number
---@field apexSpeed? number
---@field fallGravity? number
---@field maxFallSpeed? number
---@field coyoteTime? number
---@field jumpBuffer? number
---@field cornerCorrection? number
---@field maxSlope? number
---@field stepHeight? number
---@field floorSnap? number
---@field wallSlideSpeed? number
---@field wallJumpSpeed? number
---@field dashSpeed? number
---@field dashTime? number
---@field climbSpeed? number
---@field pushSpeed? number
---@field airJumps? number
---@field slideOnCeilings? boolean
---@field wallSlide? boolean
---@field wallJump? boolean
---@field dash? boolean
---@field keepPlatformSpeed? boolean
---@field dropThrough? boolean

---@class carom.MoveOptions
---@field response? carom.Response
---@field walk? boolean
---@field crossing? number
---@field throughOneWay? boolean
---@field slideOnCeilings? boolean
---@field maxSlope? number
---@field floorSnap? number
---@field stepHeight? number
---@field cornerCorrection? number
---@field respond? carom.Respond

---@class carom.Filter
---@field mask? number
---@field excluding? carom.Body|carom.Body[]
---@field withSensors? boolean
---@field sensorsOnly? boolean
---@field laddersOnly? boolean
---@field ignoreOneWay? boolean

---@class carom.TileOptions
---@field oneWay? boolean
---@field friction? number
---@field conveyor? number

---@class carom.ZoneOptions
---@field gravity? carom.Pair
---@field gravityScale? number
---@field drag? number
---@field current? carom.Pair
---@field buoyancy? number

---@class carom.MoverPathOptions
---@field repeats? carom.Repeat
---@field pause? number
---@field pauses? number[]
---@field ease? number

---@class carom.LevelOptions
---@field level? string
---@field allLevels? boolean
---@field guess? boolean
---@field rules? string[]
---@field objects? table
---@field listing? string[]

---@class carom.Placement
---@field offset? carom.Pair
---@field oneWayAsSolid? boolean
---@field skip? carom.Role[]
---@field layers? table
---@field mask? table
---@field tag? table

---@class carom.BoundsOptions
---@field edge? carom.Edge
---@field left? carom.Edge
---@field right? carom.Edge
---@field top? carom.Edge
---@field bottom? carom.Edge
---@field up? carom.Up

---@class carom.GridOptions
---@field cellSize? number
---@field mask? number
---@field excluding? carom.Body|carom.Body[]
---@field withSensors? boolean
---@field sensorsOnly? boolean
---@field laddersOnly? boolean
---@field ignoreOneWay? boolean
---@field costs? number[]

---@class carom.GraphOptions
---@field spacing? number
---@field hz? number
---@field hazardLayers? number
---@field hazardTag? number
---@field area? number[]

---@class carom.Event
---@field kind string
---@field body carom.Body
---@field other carom.Body?
---@field bodyTag integer
---@field otherTag integer
---@field cell carom.Cell?
---@field point carom.Vector?
---@field normal carom.Vector?
---@field side carom.Side?
---@field speed number?

---@class carom.Hit
---@field other carom.Body
---@field side carom.Side
---@field normal carom.Vector
---@field point carom.Vector
---@field position carom.Vector
---@field blocked boolean
---@field fraction number
---@field cell carom.Cell?

---@class carom.Overlap
---@field other carom.Body
---@field normal carom.Vector
---@field depth number
---@field cell carom.Cell?

---@class carom.Moved
---@field position carom.Vector
---@field delta carom.Vector
---@field touching carom.Touching
---@field crushed boolean
---@field outOfRange boolean
---@field hits carom.Hit[]
---@field overlapped carom.Overlap[]

---@class carom.Touching
---@field floor carom.Surface?
---@field ceiling carom.Surface?
---@field left carom.Surface?
---@field right carom.Surface?

---@class carom.Surface
---@field other carom.Body
---@field cell carom.Cell?
---@field kind carom.BodyKind
---@field normal carom.Vector
---@field friction number
---@field velocity carom.Vector
---@field conveyor carom.Vector
---@field oneWay boolean

---@class carom.Held: carom.Buttons
---@field left boolean
---@field right boolean
---@field up boolean
---@field down boolean
---@field jump boolean
---@field dash boolean
---@field horizontal number
---@field vertical number

---@class carom.Tether
---@field anchor carom.Body?
---@field point carom.Vector
---@field length number

---@class carom.Zone: carom.ZoneOptions
---@field gravity carom.Vector?
---@field gravityScale number
---@field drag number?
---@field current carom.Vector
---@field buoyancy number

---@class carom.Nearest
---@field body carom.Body
---@field point carom.Vector
---@field distance number

---@class carom.Part
---@field body carom.Body
---@field cell carom.Cell?
---@field shape carom.Shape
---@field oneWay boolean

---@class carom.BodyPair
---@field body carom.Body
---@field other carom.Body

---@class carom.Contact
---@field normal carom.Vector
---@field depth number
---@field point carom.Vector
---@field side carom.Side

---@class carom.Impact
---@field fraction number
---@field point carom.Vector
---@field normal carom.Vector
---@field side carom.Side

---@class carom.EdgesMet
---@field left boolean
---@field right boolean
---@field top boolean
---@field bottom boolean

---@class carom.Tile
---@field shape carom.Shape?
---@field oneWay boolean
---@field friction number
---@field conveyor number

---@class carom.Path
---@field reach carom.Reach
---@field points number[]
---@field length number
---@field gridCost number

---@class carom.Link
---@field kind carom.LinkKind
---@field start carom.Vector
---@field finish carom.Vector
---@field seconds number
---@field points number[]

---@class carom.GridCell
---@field cell carom.Cell
---@field tile integer

---@class carom.Placed
---@field body carom.Body
---@field role carom.Role

---@class carom.Piece
---@field role carom.Role
---@field shape carom.Shape

---@class carom.Object
---@field id string
---@field name string
---@field class string
---@field role carom.Role?
---@field rect carom.Box
---@field shape carom.Shape
---@field feet carom.Vector
---@field oneWay boolean
---@field isPoint boolean
---@field layer integer
---@field tile integer?
---@field motion carom.Motion?
---@field path carom.MoverPath?
---@field properties table
---@field guessed boolean
---@field resembles carom.Role?
---@field links integer[]

---@class carom.Layer
---@field name string
---@field path string
---@field class string
---@field kind carom.LayerKind
---@field visible boolean
---@field findings carom.Finding[]
---@field properties table

---@class carom.Texture
---@field path string
---@field colorKey number[]?

---@class carom.Sprite
---@field texture integer
---@field source carom.Box
---@field rect carom.Box
---@field flipX boolean
---@field flipY boolean
---@field rotation number
---@field corners carom.Vector[]
---@field color number[]
---@field layer integer?
---@field thing integer?

---@class carom.LayerCell
---@field cell carom.Cell
---@field rect carom.Box
---@field number integer
---@field role carom.Role?

---@class carom.Finding
---@field role carom.Role?
---@field count integer
---@field reason string
---@field selector string

---@class carom.Terrain
---@field role carom.Role
---@field shape carom.Shape?
---@field tiles carom.TileGrid?

---@class carom.Warning
---@field kind carom.WarningKind
---@field message string

---@class carom.AdjoiningRoom
---@field name string
---@field direction carom.Adjacency

---@alias carom.Side "top"|"bottom"|"left"|"right"

---@alias carom.Up "negative_y"|"positive_y"|"negative_x"|"positive_x"

---@alias carom.Response "slide"|"stop"|"bounce"|"cross"|"ignore"

---@alias carom.Mix "max"|"average"|"multiply"|"min"

---@alias carom.Repeat "ping_pong"|"loop"|"once"

---@alias carom.Jump "ground"|"air"|"wall"

---@alias carom.Approach "approaching"|"parallel"|"leaving"

---@alias carom.BodyKind "fixed"|"tiles"|"mover"|"actor"|"dynamic"

---@alias carom.BodyType "fixed"|"tiles"|"mover"|"actor"|"dynamic"|"platformer"|"top_down"

---@alias carom.Edge number|"bounce"|"wrap"|"stop"|"open"

---@alias carom.Role "solid"|"one_way"|"ladder"|"hazard"|"player"|"coin"|"enemy"|"goal"|"mover"|"ball"|"crate"|"ignore"|"key"|"door"|"teleport"|"spring"

---@alias carom.LayerKind "tiles"|"int_grid"|"auto_tiles"|"objects"|"image"

---@alias carom.WarningKind "left_out"|"repaired"|"nothing_solid"|"no_motion"|"top_down"

---@alias carom.Adjacency "north"|"north_east"|"east"|"south_east"|"south"|"south_west"|"west"|"north_west"|"lower_depth"|"higher_depth"|"overlapping"|"unknown"

---@alias carom.Reach "goal"|"nearest"|"stuck"

---@alias carom.Progress "underway"|"arrived"|"no_way"

---@alias carom.LinkKind "walk"|"fall"|"jump"|"air_jump"|"climb"|"drop"
