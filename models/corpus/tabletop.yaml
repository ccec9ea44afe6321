# Starter corpus: tabletop. Model-written, Apache-2.0.

- goal: Build a tower of three cubes
  category: tabletop
  steps:
    - Pick up the large cube.
    - Put the large cube in the middle of the table.
    - Pick up the medium cube.
    - Put the medium cube on the large cube.
    - Pick up the small cube.
    - Put the small cube on the medium cube.
    - Move the arm back to its home position.

- goal: Sort blocks into bowls by color
  category: tabletop
  steps:
    - Pick up the green block.
    - Put the green block in the green bowl.
    - Pick up the yellow block.
    - Put the yellow block in the yellow bowl.
    - Pick up the orange block.
    - Put the orange block in the orange bowl.
    - Check that no blocks are left on the table.

- goal: Put a marker away in a drawer
  category: tabletop
  steps:
    - Grasp the drawer handle.
    - Pull the drawer open.
    - Pick up the marker from the table.
    - Place the marker in the drawer.
    - Push the drawer closed.

- goal: Pour water from a bottle into a cup
  category: tabletop
  steps:
    - Place the cup upright on the table.
    - Unscrew the cap of the bottle.
    - Pick up the bottle.
    - Tilt the bottle over the cup until the cup is nearly full.
    - Put the bottle down on the table.
    - Screw the cap back on.

- goal: Lay a place setting
  category: tabletop
  steps:
    - Spread the placemat on the table.
    - Put the plate in the center of the placemat.
    - Put the fork to the left of the plate.
    - Put the knife to the right of the plate.
    - Put the spoon beside the knife.
    - Set the glass above the knife.
    - Lay the napkin on the plate.

- goal: Insert a peg into a board
  category: tabletop
  steps:
    - Locate the peg and the matching hole.
    - Open the gripper.
    - Move the gripper above the peg.
    - Grasp the peg and lift it.
    - Align the peg with the hole.
    - Push the peg down until it is seated.
    - Release the peg.
    - Raise the arm.

- goal: Wipe up a spill on the table
  category: tabletop
  steps:
    - Move the objects away from the spill.
    - Pick up the sponge.
    - Wipe the spill toward the center.
    - Squeeze the sponge out over the bowl.
    - Wipe the table again.
    - Put the sponge back in its tray.
    - Put the objects back.

- goal: Fold a T-shirt on the table
  category: tabletop
  steps:
    - Lay the shirt face down on the table.
    - Smooth out the wrinkles.
    - Fold the left side to the middle.
    - Fold the right side to the middle.
    - Fold the bottom hem up to the collar.
    - Turn the shirt over.
    - Put the shirt on the pile.

- goal: Clear a table onto a tray
  category: tabletop
  steps:
    - Put the tray at the edge of the table.
    - Pick up the used napkin.
    - Drop the napkin in the bin.
    - Pick up the plate.
    - Put the plate on the tray.
    - Pick up the cup.
    - Put the cup on the tray.
    - Carry the tray to the counter.

- goal: Put toys in a lidded box
  category: tabletop
  steps:
    - Lift the lid off the box.
    - Set the lid down on the table.
    - Pick up the toy car.
    - Put the toy car in the box.
    - Pick up the ball.
    - Put the ball in the box.
    - Pick up the lid.
    - Put the lid back on the box.

- goal: Scoop beans from one bowl to another
  category: tabletop
  steps:
    - Put the empty bowl next to the full bowl.
    - Pick up the scoop.
    - Dip the scoop into the beans.
    - Move the scoop over the empty bowl.
    - Tip the beans into the bowl.
    - Repeat until the first bowl is empty.
    - Put the scoop down.

- goal: Swap two cans on their coasters
  category: tabletop
  steps:
    - Pick up the first can.
    - Put the first can on a free spot on the table.
    - Pick up the second can.
    - Put the second can on the first coaster.
    - Pick up the first can again.
    - Put the first can on the second coaster.

- goal: Hand a tool to a person
  category: tabletop
  steps:
    - Find the tool on the table.
    - Grasp the tool so that its handle is free.
    - Lift the tool.
    - Hold the handle out toward the person.
    - Wait until the person takes hold of it.
    - Open the gripper.
    - Move the arm back.

- goal: Replace the batteries in a remote control
  category: tabletop
  steps:
    - Turn the remote face down.
    - Slide off the battery cover.
    - Take out the old batteries.
    - Put them in the recycling tub.
    - Insert the new batteries the right way round.
    - Slide the cover back on.
    - Press a button to test the remote.
