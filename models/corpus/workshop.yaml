# Starter corpus: workshop. Model-written, Apache-2.0.

- goal: Cut a board to length
  category: workshop
  steps:
    - Measure the length you need.
    - Mark the cut line with a square and a pencil.
    - Clamp the board to the bench.
    - Put on safety glasses.
    - Saw along the waste side of the line.
    - Sand the cut edge smooth.
    - Check the length again.

- goal: Put up a wall shelf
  category: workshop
  steps:
    - Find the studs in the wall.
    - Mark the bracket positions with a level.
    - Drill pilot holes.
    - Screw the brackets to the wall.
    - Lay the shelf on the brackets.
    - Check that the shelf is level.
    - Fasten the shelf to the brackets.

- goal: Refinish a wooden stool
  category: workshop
  steps:
    - Strip off the old finish.
    - Fill any cracks with wood filler.
    - Sand the wood with coarse and then fine sandpaper.
    - Wipe off the dust with a tack cloth.
    - Apply the stain along the grain.
    - Let the stain dry.
    - Brush on a coat of varnish.
    - Sand lightly and apply a second coat.

- goal: Patch a small hole in drywall
  category: workshop
  steps:
    - Trim the loose edges of the hole.
    - Stick a mesh patch over the hole.
    - Spread joint compound over the patch.
    - Let the compound dry.
    - Apply a second thin coat.
    - Sand the patch smooth.
    - Prime and paint the area.

- goal: Paint a bedroom wall
  category: workshop
  steps:
    - Cover the floor with a drop cloth.
    - Wash the wall and let it dry.
    - Mask the trim with painter's tape.
    - Apply a coat of primer.
    - Paint the edges with a brush.
    - Roll paint onto the rest of the wall.
    - Let it dry and apply a second coat.
    - Remove the tape and clean your brushes.

- goal: Solder a resistor to a circuit board
  category: workshop
  steps:
    - Heat the soldering iron.
    - Clean and tin the tip.
    - Bend the leads and push them through the holes.
    - Touch the iron to the pad and the lead.
    - Feed solder into the joint.
    - Let the joint cool.
    - Clip off the excess leads.
    - Inspect the joint and switch off the iron.

- goal: Mend a bicycle puncture
  category: workshop
  steps:
    - Take the wheel off the bicycle.
    - Pry the tire off the rim with levers.
    - Pull out the inner tube.
    - Inflate the tube and find the hole.
    - Roughen the area with sandpaper.
    - Apply glue and press on the patch.
    - Refit the tube and the tire.
    - Pump up the tire and put the wheel back on.

- goal: Assemble a flat-pack cabinet
  category: workshop
  steps:
    - Unpack the parts and check them against the list.
    - Sort the screws and fittings.
    - Insert the dowels into the panels.
    - Join the sides to the top and bottom.
    - Tighten the cam locks.
    - Nail on the back panel.
    - Attach the doors.
    - Anchor the cabinet to the wall.

- goal: Drill and tap a hole in a steel plate
  category: workshop
  steps:
    - Mark the position with a center punch.
    - Clamp the plate in the vise.
    - Drill the hole with the tap drill.
    - Deburr the hole.
    - Put cutting oil on the tap.
    - Turn the tap in, backing off to break the chips.
    - Brush away the chips.
    - Test the thread with a bolt.

- goal: Sharpen a chisel
  category: workshop
  steps:
    - Soak the whetstone in water.
    - Flatten the back of the blade on the stone.
    - Set the bevel against the coarse side.
    - Push the blade back and forth until a burr forms.
    - Repeat on the fine side.
    - Strop the edge on leather.
    - Dry and oil the blade.

- goal: Glue up a wooden panel
  category: workshop
  steps:
    - Plane the edges of the boards straight.
    - Dry-fit the boards.
    - Spread glue along each edge.
    - Press the boards together.
    - Tighten the clamps evenly.
    - Wipe off the excess glue.
    - Leave the glue to cure overnight.
    - Remove the clamps and sand the panel flat.

- goal: Crimp a connector onto a wire
  category: workshop
  steps:
    - Disconnect the power.
    - Cut the wire to length.
    - Slide heat-shrink tubing onto the wire.
    - Strip the insulation from the end.
    - Insert the wire into the connector.
    - Squeeze the connector with the crimping tool.
    - Tug the wire to test the crimp.
    - Shrink the tubing over the joint.

- goal: Replace a worn bearing
  category: workshop
  steps:
    - Switch off and lock out the machine.
    - Unbolt the housing cover.
    - Remove the retaining ring.
    - Pull the old bearing off the shaft.
    - Clean and grease the shaft.
    - Press on the new bearing.
    - Refit the retaining ring and the cover.
    - Turn the shaft by hand to check it.

- goal: Remove rust from a hand tool
  category: workshop
  steps:
    - Wash off the dirt and grease.
    - Soak the tool in vinegar overnight.
    - Scrub off the rust with a wire brush.
    - Rinse the tool with water.
    - Dry it thoroughly.
    - Rub on a thin coat of oil.
    - Hang the tool back on the rack.
