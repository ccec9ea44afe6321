# Starter corpus: cleaning. Model-written, Apache-2.0.

- goal: Wash dishes by hand
  category: cleaning
  steps:
    - Scrape leftover food into the bin.
    - Fill the sink with hot, soapy water.
    - Wash the glasses and cutlery first.
    - Scrub the plates and pans with a sponge.
    - Rinse everything in clean water.
    - Put the dishes in the rack to dry.
    - Drain the sink and wipe it down.

- goal: Mop a tiled floor
  category: cleaning
  steps:
    - Move the chairs and rugs out of the way.
    - Sweep or vacuum the floor.
    - Fill a bucket with warm water and floor cleaner.
    - Dip the mop and wring it out.
    - Mop from the far corner toward the door.
    - Rinse the floor with clean water.
    - Let the floor dry.
    - Put the furniture back.

- goal: Clean a window
  category: cleaning
  steps:
    - Dust the frame and the sill.
    - Mix vinegar and water in a spray bottle.
    - Spray the glass.
    - Scrub off stuck-on dirt with a sponge.
    - Pull a squeegee down the glass from the top.
    - Dry the edges with a microfiber cloth.
    - Buff away any streaks.

- goal: Clean out a refrigerator
  category: cleaning
  steps:
    - Take all the food out.
    - Throw away anything that has expired.
    - Remove the shelves and drawers.
    - Wash them in warm, soapy water.
    - Wipe the inside with a baking soda solution.
    - Dry everything with a clean towel.
    - Put the shelves and drawers back.
    - Return the food to the refrigerator.

- goal: Lift a fresh spill from a carpet
  category: cleaning
  steps:
    - Blot up the liquid with paper towels.
    - Mix a little dish soap with cold water.
    - Test the solution on a hidden area.
    - Dab the solution onto the stain.
    - Blot from the edge toward the center.
    - Rinse the spot with cold water.
    - Press it dry with a towel.
    - Vacuum the carpet once it is dry.

- goal: Descale an electric kettle
  category: cleaning
  steps:
    - Unplug the kettle and empty it.
    - Fill it halfway with equal parts vinegar and water.
    - Bring the mixture to a boil.
    - Let it soak for half an hour.
    - Pour out the mixture.
    - Scrub off any remaining scale.
    - Rinse the kettle several times.

- goal: Scrub a bathtub
  category: cleaning
  steps:
    - Remove the bottles and the bath mat.
    - Rinse the tub with hot water.
    - Spray the tub with cleaner.
    - Let the cleaner sit for ten minutes.
    - Scrub the tub with a sponge.
    - Clean around the taps with an old toothbrush.
    - Rinse away the cleaner.
    - Wipe the tub dry.

- goal: Load and run a dishwasher
  category: cleaning
  steps:
    - Scrape the plates.
    - Open the door and pull out the racks.
    - Put the plates and pots in the bottom rack.
    - Put the cups upside down in the top rack.
    - Put the cutlery in the basket.
    - Add detergent to the dispenser.
    - Close the door and start the cycle.
    - Unload the dishes when they are dry.

- goal: Clean a greasy oven
  category: cleaning
  steps:
    - Make sure the oven is off and cool.
    - Take out the racks and soak them.
    - Mix baking soda and water into a paste.
    - Spread the paste over the inside of the oven.
    - Leave it overnight.
    - Wipe out the paste with a damp cloth.
    - Scrub and rinse the racks.
    - Put the racks back.

- goal: Dust and vacuum a living room
  category: cleaning
  steps:
    - Pick up the clutter and put it away.
    - Dust the shelves from top to bottom.
    - Wipe the tables with a damp cloth.
    - Take the cushions off the sofa.
    - Vacuum the sofa with the upholstery tool.
    - Replace the cushions.
    - Vacuum the floor.
    - Empty the vacuum cleaner.

- goal: Change the sheets on a bed
  category: cleaning
  steps:
    - Take off the pillows and the duvet.
    - Strip the dirty sheets.
    - Put them in the laundry basket.
    - Stretch a clean fitted sheet over the mattress.
    - Put a clean cover on the duvet.
    - Spread the duvet over the bed.
    - Put on fresh pillowcases.
    - Place the pillows at the head of the bed.

- goal: Hand-wash a wool sweater
  category: cleaning
  steps:
    - Read the care label.
    - Fill a basin with cool water and mild detergent.
    - Submerge the sweater and swish it gently.
    - Let it soak for ten minutes.
    - Rinse it in clean water.
    - Roll it in a towel to press out the water.
    - Reshape it and lay it flat to dry.

- goal: Polish leather boots
  category: cleaning
  steps:
    - Remove the laces.
    - Brush off the loose dirt.
    - Wipe the leather with a damp cloth.
    - Let the boots dry.
    - Rub in the polish in small circles.
    - Buff the leather with a soft brush.
    - Put the laces back in.

- goal: Clear a slow sink drain
  category: cleaning
  steps:
    - Put a bucket under the trap.
    - Pull out the stopper and clean it.
    - Unscrew the trap.
    - Empty the trap into the bucket.
    - Scrub the trap with a bottle brush.
    - Screw the trap back on.
    - Run hot water and check for leaks.
