# Starter corpus: lab. Model-written, Apache-2.0.

- goal: Prepare a salt solution
  category: lab
  steps:
    - Put on gloves and safety glasses.
    - Place a weighing boat on the balance and tare it.
    - Weigh out the salt.
    - Transfer the salt to a beaker.
    - Add distilled water and stir until dissolved.
    - Pour the solution into a volumetric flask.
    - Top up to the mark with water.
    - Stopper, invert and label the flask.

- goal: Make a serial dilution
  category: lab
  steps:
    - Label a row of tubes.
    - Pipette diluent into each tube.
    - Transfer the sample into the first tube.
    - Vortex the tube.
    - Change the pipette tip.
    - Transfer the same volume into the next tube.
    - Repeat down the row.
    - Cap the tubes.

- goal: Transfer liquid with a micropipette
  category: lab
  steps:
    - Set the volume on the pipette.
    - Attach a clean tip.
    - Press the plunger to the first stop.
    - Dip the tip into the liquid.
    - Release the plunger slowly.
    - Move the tip to the receiving tube.
    - Dispense the liquid.
    - Eject the tip into the waste container.

- goal: Spin down samples in a centrifuge
  category: lab
  steps:
    - Cap the tubes tightly.
    - Place the tubes opposite each other in the rotor.
    - Close the lid.
    - Set the speed and the time.
    - Start the centrifuge.
    - Wait for the rotor to stop.
    - Take the tubes out gently.
    - Pipette off the supernatant.

- goal: Prepare a wet mount slide
  category: lab
  steps:
    - Clean a glass slide.
    - Put a drop of water in the center.
    - Place the specimen in the drop.
    - Lower a coverslip onto it at an angle.
    - Blot away the excess water.
    - Put the slide on the microscope stage.
    - Focus with the lowest power objective.
    - Record what you see.

- goal: Measure the pH of a sample
  category: lab
  steps:
    - Rinse the electrode with distilled water.
    - Calibrate the meter with buffer solutions.
    - Rinse the electrode again and blot it dry.
    - Lower the electrode into the sample.
    - Wait for the reading to settle.
    - Record the pH.
    - Rinse the electrode and return it to its storage solution.

- goal: Titrate a vinegar sample
  category: lab
  steps:
    - Rinse the burette with the titrant.
    - Fill the burette and note the starting volume.
    - Pipette the sample into a conical flask.
    - Add a few drops of indicator.
    - Add the titrant slowly while swirling the flask.
    - Stop when the color change stays.
    - Note the final volume.
    - Calculate the concentration.

- goal: Pour agar plates
  category: lab
  steps:
    - Weigh the agar powder into a bottle.
    - Add water and mix.
    - Autoclave the bottle with its cap loose.
    - Let the agar cool until you can hold the bottle.
    - Pour the agar into sterile dishes.
    - Leave the plates to set.
    - Label the plates.
    - Store them upside down in the refrigerator.

- goal: Run an agarose gel
  category: lab
  steps:
    - Melt the agarose in buffer.
    - Pour it into the tray and insert the comb.
    - Let the gel set.
    - Place the gel in the tank and cover it with buffer.
    - Remove the comb.
    - Load the ladder and the samples into the wells.
    - Close the lid and switch on the power.
    - Switch off the power and image the gel.

- goal: Filter a precipitate
  category: lab
  steps:
    - Fold the filter paper into a cone.
    - Put the paper in a funnel over a flask.
    - Wet the paper with distilled water.
    - Pour the mixture into the funnel.
    - Wash the solid with a little water.
    - Move the paper to a watch glass.
    - Dry the solid in the oven.
    - Weigh the dry solid.

- goal: Read absorbance in a spectrophotometer
  category: lab
  steps:
    - Switch on the instrument and let it warm up.
    - Set the wavelength.
    - Fill a cuvette with the blank.
    - Insert the cuvette and zero the instrument.
    - Fill a clean cuvette with the sample.
    - Wipe the cuvette and insert it.
    - Record the absorbance.
    - Empty and rinse the cuvettes.

- goal: Wash laboratory glassware
  category: lab
  steps:
    - Empty the contents into the correct waste container.
    - Rinse the glassware with tap water.
    - Soak it in warm detergent solution.
    - Scrub it with a brush.
    - Rinse off the detergent.
    - Rinse three times with distilled water.
    - Hang it on the rack to dry.

- goal: Aliquot and freeze a reagent
  category: lab
  steps:
    - Thaw the stock on ice.
    - Label the vials with the name and the date.
    - Mix the stock gently.
    - Pipette an equal volume into each vial.
    - Cap the vials.
    - Put the vials in a storage box.
    - Put the box in the freezer.
    - Record its position in the inventory.

- goal: Fill and read a microplate
  category: lab
  steps:
    - Place a clean plate on the deck.
    - Pour the buffer into a reservoir.
    - Dispense buffer into each well.
    - Add the standards to the first column.
    - Add the samples to the remaining wells.
    - Seal the plate and shake it.
    - Incubate the plate.
    - Remove the seal and load the plate into the reader.
