# The tracker's own train text. Model-written and model-labelled, Apache-2.0.
# `locations` has one item a step: where things are after it. A thing left out keeps its place.
# "robot" is held, "?" is unknown, and "-" is not yet made or used up.

- goal: Tighten a loose bracket
  category: tools
  steps:
    - Walk to the workbench.
    - Pick up the wrench from the workbench.
    - Tighten the bolt with it.
    - Hang the wrench on the pegboard.
    - Switch off the light.
  locations:
    - {wrench: workbench}
    - {wrench: robot}
    - {}
    - {wrench: pegboard}
    - {}

- goal: Stow the drill
  category: tools
  steps:
    - Grab the drill.
    - Carry it to the cabinet.
    - Don't put the drill on the floor.
    - Set it on the top shelf.
    - Close the cabinet.
  locations:
    - {drill: robot}
    - {}
    - {}
    - {drill: top shelf}
    - {}

- goal: Collect fasteners
  category: tools
  steps:
    - Open the drawer.
    - Take a washer out of the drawer.
    - Drop it into the tin.
    - Put the hex nut in the tin too.
    - Pick up the tin.
    - Leave it on the lathe.
  locations:
    - {washer: drawer, hex nut: "?", tin: "?"}
    - {washer: robot}
    - {washer: tin}
    - {hex nut: tin}
    - {tin: robot}
    - {tin: lathe}

- goal: Put the hammer back
  category: tools
  steps:
    - The robot went to the tool wall.
    - It took the hammer from the hook.
    - It drove past the bandsaw.
    - The hammer was placed in the toolbox.
    - The toolbox was moved to the van.
  locations:
    - {hammer: hook, toolbox: "?"}
    - {hammer: robot}
    - {}
    - {hammer: toolbox}
    - {toolbox: van}

- goal: Cut a dowel into pegs
  category: tools
  steps:
    - Take the dowel from the rack.
    - Clamp it in the vise.
    - Saw the dowel into pegs.
    - Gather the pegs.
    - Put them in the jar.
  locations:
    - {dowel: robot, pegs: "-"}
    - {dowel: vise}
    - {dowel: "-", pegs: vise}
    - {pegs: robot}
    - {pegs: jar}

- goal: Swap screwdrivers
  category: tools
  steps:
    - Pick up the flat screwdriver.
    - Put it in the caddy.
    - Get the long screwdriver from the bench.
    - Do not touch the flat screwdriver.
    - Lay the long screwdriver on the mat.
  locations:
    - {flat screwdriver: robot, long screwdriver: bench}
    - {flat screwdriver: caddy}
    - {long screwdriver: robot}
    - {}
    - {long screwdriver: mat}

- goal: Mix epoxy
  category: tools
  steps:
    - Squeeze the resin into a cup.
    - Add the hardener to the cup.
    - Stir the resin and the hardener together to make glue.
    - Spread the glue on the joint.
    - Wait ten minutes.
  locations:
    - {resin: cup, hardener: "?", glue: "-"}
    - {hardener: cup}
    - {resin: "-", hardener: "-", glue: cup}
    - {glue: joint}
    - {}

- goal: Measure a shaft
  category: tools
  steps:
    - I picked up the calipers.
    - I measured the shaft.
    - I put them back in the case.
    - I did not move the shaft.
    - I slid the case into the drawer.
  locations:
    - {calipers: robot, case: "?"}
    - {}
    - {calipers: case}
    - {}
    - {case: drawer}

- goal: Load the fixture
  category: tools
  steps:
    - Look at the conveyor.
    - Lift the gear off the conveyor.
    - Rotate it by 90 degrees.
    - Seat the gear in the fixture.
    - Press the start button.
    - Remove the gear from the fixture.
    - Place it in the output bin.
  locations:
    - {gear: conveyor}
    - {gear: robot}
    - {}
    - {gear: fixture}
    - {}
    - {gear: robot}
    - {gear: output bin}

- goal: Change a drill bit
  category: tools
  steps:
    - Unplug the drill.
    - Pull the old bit out of the chuck.
    - Toss it in the scrap bin.
    - Take a new bit from the case.
    - Insert it into the chuck.
    - Tighten the chuck.
  locations:
    - {old bit: chuck, new bit: case}
    - {old bit: robot}
    - {old bit: scrap bin}
    - {new bit: robot}
    - {new bit: chuck}
    - {}

- goal: Tidy the bench
  category: tools
  steps:
    - Moved the pliers from the stool to the drawer.
    - Checked the clamp.
    - Grabbed the file from the vise.
    - Never leave the file on the floor.
    - Returned it to the rack.
  locations:
    - {pliers: drawer, file: vise}
    - {}
    - {file: robot}
    - {}
    - {file: rack}

- goal: Make a hook from wire
  category: tools
  steps:
    - Fetch the wire from the shelf.
    - Put the wire in the jig.
    - Bend the wire into a hook.
    - Take the hook out of the jig.
    - Hang it on the rail.
  locations:
    - {wire: robot, hook: "-"}
    - {wire: jig}
    - {wire: "-", hook: jig}
    - {hook: robot}
    - {hook: rail}

- goal: Bring the tape measure
  category: tools
  steps:
    - Go to the garage.
    - Find the tape measure on the ladder.
    - Grasp it.
    - Bring it to the sawhorse.
    - Release it onto the sawhorse.
  locations:
    - {tape measure: ladder}
    - {tape measure: ladder}
    - {tape measure: robot}
    - {}
    - {tape measure: sawhorse}

- goal: Fit a fuse
  category: tools
  steps:
    - Open the panel.
    - Remove the blown fuse from the holder.
    - Put it on the cart.
    - Push the spare fuse into the holder.
    - Close the panel.
  locations:
    - {blown fuse: holder, spare fuse: "?"}
    - {blown fuse: robot}
    - {blown fuse: cart}
    - {spare fuse: holder}
    - {}

- goal: Carry the sockets over
  category: tools
  steps:
    - Put the socket and the ratchet in the bucket.
    - Lift the bucket.
    - Walk past the compressor.
    - Set the bucket down on the platform.
    - Take the ratchet out.
  locations:
    - {socket: bucket, ratchet: bucket, bucket: "?"}
    - {bucket: robot}
    - {}
    - {bucket: platform}
    - {ratchet: robot}

- goal: Melt down scrap wax
  category: tools
  steps:
    - She put the wax in the crucible.
    - She set the crucible on the burner.
    - The wax melted into a liquid.
    - She poured the liquid into a mold.
    - The liquid hardened into a block.
  locations:
    - {wax: crucible, crucible: "?", liquid: "-", block: "-"}
    - {crucible: burner}
    - {wax: "-", liquid: crucible}
    - {liquid: mold}
    - {liquid: "-", block: mold}

- goal: Try to reach the mallet
  category: tools
  steps:
    - Drive to the shelf.
    - The robot failed to pick up the mallet.
    - Move closer to the shelf.
    - Pick the mallet up.
    - Place the mallet on the anvil.
  locations:
    - {mallet: "?"}
    - {}
    - {}
    - {mallet: robot}
    - {mallet: anvil}

- goal: Mount a circuit board
  category: tools
  steps:
    - Take the circuit board out of the bag.
    - Inspect it for cracks.
    - Lower the board into the enclosure.
    - Pick up the lid.
    - Put it on the enclosure.
    - Move the enclosure to the test rig.
  locations:
    - {circuit board: robot, lid: "?", enclosure: "?"}
    - {}
    - {circuit board: enclosure}
    - {lid: robot}
    - {lid: enclosure}
    - {enclosure: test rig}

- goal: Sand a plank
  category: tools
  steps:
    - The plank is on the trestle.
    - Take the sandpaper from the box.
    - Sand the plank until it is smooth.
    - Put the sandpaper in your apron.
    - Turn the plank over.
  locations:
    - {plank: trestle, sandpaper: box}
    - {sandpaper: robot}
    - {}
    - {sandpaper: apron}
    - {}

- goal: Hand over a spanner
  category: tools
  steps:
    - Retrieve the spanner from the chest.
    - Turn toward the operator.
    - Hand the spanner to the operator.
    - Leave the chisel where it is.
    - Return to the dock.
  locations:
    - {spanner: robot}
    - {}
    - {spanner: operator}
    - {}
    - {}

- goal: Spin a sample
  category: lab
  steps:
    - Take the tube from the rack.
    - Put it in the centrifuge.
    - Run the centrifuge for five minutes.
    - Remove the tube from the centrifuge.
    - Return it to the rack.
  locations:
    - {tube: robot}
    - {tube: centrifuge}
    - {}
    - {tube: robot}
    - {tube: rack}

- goal: Make brine
  category: lab
  steps:
    - Place the beaker on the stirrer.
    - Pour water into the beaker.
    - Add the salt to the beaker.
    - Stir until the salt and the water form a solution.
    - Transfer the solution to a flask.
  locations:
    - {beaker: stirrer, water: "?", salt: "?", solution: "-"}
    - {water: beaker}
    - {salt: beaker}
    - {salt: "-", water: "-", solution: beaker}
    - {solution: flask}

- goal: Read a plate
  category: lab
  steps:
    - Open the incubator.
    - Take the plate out of the incubator.
    - Do not put the plate on the bench.
    - Load it into the reader.
    - Start the measurement.
  locations:
    - {plate: incubator}
    - {plate: robot}
    - {}
    - {plate: reader}
    - {}

- goal: Freeze the vials
  category: lab
  steps:
    - The technician put the vials in the cryobox.
    - He picked up the cryobox.
    - He walked past the fume hood.
    - He stored it in the freezer.
    - He shut the door.
  locations:
    - {vials: cryobox, cryobox: "?"}
    - {cryobox: robot}
    - {}
    - {cryobox: freezer}
    - {}

- goal: Sort two tubes
  category: lab
  steps:
    - Pick up tube A.
    - Place tube A in the heat block.
    - Pick up tube B from the rack.
    - Put it in the ice bucket.
    - Move tube A to the rack.
  locations:
    - {tube A: robot, tube B: rack}
    - {tube A: heat block}
    - {tube B: robot}
    - {tube B: ice bucket}
    - {tube A: rack}

- goal: Pipette buffer
  category: lab
  steps:
    - Take the pipette off the stand.
    - Set the volume to 50 µL.
    - Dispense the buffer into the well.
    - Eject the tip into the waste jar.
    - Hang the pipette on the stand.
  locations:
    - {pipette: robot, buffer: "?", tip: "?"}
    - {}
    - {buffer: well}
    - {tip: waste jar}
    - {pipette: stand}

- goal: View a slide
  category: lab
  steps:
    - Walk over to the microscope.
    - Take a slide from the box.
    - Put it on the stage.
    - Adjust the focus.
    - Take the slide off the stage.
    - Drop it in the sharps bin.
  locations:
    - {slide: box}
    - {slide: robot}
    - {slide: stage}
    - {}
    - {slide: robot}
    - {slide: sharps bin}

- goal: Weigh a powder
  category: lab
  steps:
    - Put the weighing boat on the balance.
    - Tare the balance.
    - Spoon the powder into the weighing boat.
    - Lift the boat off the balance.
    - Tip the powder into the flask.
    - Leave the boat in the sink.
  locations:
    - {weighing boat: balance, powder: "?"}
    - {}
    - {powder: weighing boat}
    - {weighing boat: robot}
    - {powder: flask}
    - {weighing boat: sink}

- goal: Grind a tablet
  category: lab
  steps:
    - A tablet was placed in the mortar.
    - The tablet was ground into powder.
    - The powder was transferred to a vial.
    - The vial was labeled.
    - It was put in the desiccator.
  locations:
    - {tablet: mortar, powder: "-", vial: "?"}
    - {tablet: "-", powder: mortar}
    - {powder: vial}
    - {}
    - {vial: desiccator}

- goal: Measure a cuvette
  category: lab
  steps:
    - Grab the cuvette.
    - Wipe it.
    - Insert it in the spectrometer.
    - Record the absorbance.
    - Pull the cuvette out.
    - Stand it in the holder.
  locations:
    - {cuvette: robot}
    - {}
    - {cuvette: spectrometer}
    - {}
    - {cuvette: robot}
    - {cuvette: holder}

- goal: Thaw a reagent
  category: lab
  steps:
    - Go to the freezer.
    - Get the reagent bottle from the freezer.
    - Never put it in the microwave.
    - Lower the bottle into the water bath.
    - Wait for ten minutes.
  locations:
    - {reagent bottle: freezer}
    - {reagent bottle: robot}
    - {}
    - {reagent bottle: water bath}
    - {}

- goal: Grow crystals
  category: lab
  steps:
    - Pour the solution into the dish.
    - Move the dish to the fume hood.
    - The solution turns into crystals.
    - Scrape the crystals into a jar.
    - Put the jar on the shelf.
  locations:
    - {solution: dish, dish: "?", crystals: "-", jar: "?"}
    - {dish: fume hood}
    - {solution: "-", crystals: dish}
    - {crystals: jar}
    - {jar: shelf}

- goal: Sterilize the forceps
  category: lab
  steps:
    - Picked up the forceps from the tray.
    - Put them in a pouch.
    - Sealed the pouch.
    - Loaded the pouch into the autoclave.
    - Did not open the autoclave.
  locations:
    - {forceps: robot, pouch: "?"}
    - {forceps: pouch}
    - {}
    - {pouch: autoclave}
    - {}

- goal: Move a rack of samples
  category: lab
  steps:
    - Put the sample in the blue rack.
    - Pick up the blue rack.
    - Carry it past the white rack.
    - Set the blue rack on the deck.
    - Transfer the sample from the blue rack to the white rack.
  locations:
    - {sample: blue rack, blue rack: "?"}
    - {blue rack: robot}
    - {}
    - {blue rack: deck}
    - {sample: white rack}

- goal: Use a swab
  category: lab
  steps:
    - Take a swab out of the wrapper.
    - Look at the petri dish.
    - Put the swab into the transport tube.
    - Put the tube in the cooler.
    - Close the cooler.
  locations:
    - {swab: robot, transport tube: "?"}
    - {}
    - {swab: transport tube}
    - {transport tube: cooler}
    - {}

- goal: Melt ice for a bath
  category: lab
  steps:
    - Put the ice in the basin.
    - Let the ice melt into water.
    - Pick up the thermometer from the bench.
    - Stand it in the basin.
    - Read the temperature.
  locations:
    - {ice: basin, water: "-", thermometer: bench}
    - {ice: "-", water: basin}
    - {thermometer: robot}
    - {thermometer: basin}
    - {}

- goal: Dry a funnel
  category: lab
  steps:
    - We took the funnel from the sink.
    - We rinsed it.
    - We didn't put it in the cupboard.
    - We placed it in the drying oven.
    - We set the timer.
  locations:
    - {funnel: robot}
    - {}
    - {}
    - {funnel: drying oven}
    - {}

- goal: Cast a gel
  category: lab
  steps:
    - Add the agarose to the flask.
    - Heat the flask.
    - Pour the agarose into the casting tray.
    - The agarose sets into a gel.
    - Move the gel to the tank.
  locations:
    - {agarose: flask, gel: "-"}
    - {}
    - {agarose: casting tray}
    - {agarose: "-", gel: casting tray}
    - {gel: tank}

- goal: Shake a culture
  category: lab
  steps:
    - Approach the bench.
    - Grip the small flask.
    - Clip it onto the shaker.
    - Leave the large flask on the bench.
    - Turn on the shaker.
  locations:
    - {small flask: "?", large flask: bench}
    - {small flask: robot}
    - {small flask: shaker}
    - {large flask: bench}
    - {}

- goal: Burn a test strip
  category: lab
  steps:
    - Take a paper strip from the packet.
    - Lay it in the crucible.
    - Burn the strip to ash.
    - Let the crucible cool.
    - Empty the ash into the waste pot.
  locations:
    - {paper strip: robot, ash: "-"}
    - {paper strip: crucible}
    - {paper strip: "-", ash: crucible}
    - {}
    - {ash: waste pot}

- goal: Ship a book
  category: parcels
  steps:
    - Take the book from the shelf.
    - Put it in the carton.
    - Tape the carton shut.
    - Pick up the carton.
    - Carry it to the dock.
    - Put it on the pallet.
  locations:
    - {book: robot, carton: "?"}
    - {book: carton}
    - {}
    - {carton: robot}
    - {}
    - {carton: pallet}

- goal: Sort a parcel
  category: parcels
  steps:
    - Drive to the conveyor.
    - Lift the parcel off the conveyor.
    - Scan the barcode.
    - Don't put the parcel in the cage.
    - Drop it down the chute.
  locations:
    - {parcel: conveyor}
    - {parcel: robot}
    - {}
    - {}
    - {parcel: chute}

- goal: Unload a van
  category: parcels
  steps:
    - The courier opened the van.
    - She took the package out of the van.
    - She walked past the gate.
    - She left it on the porch.
    - She rang the bell.
  locations:
    - {package: van}
    - {package: robot}
    - {}
    - {package: porch}
    - {}

- goal: Pick an order
  category: parcels
  steps:
    - Put the tote on the cart.
    - Go to aisle 4.
    - Pick the charger from the bin.
    - Place it in the tote.
    - Add the cable to the tote.
    - Move the tote to the packing table.
  locations:
    - {tote: cart, charger: bin, cable: "?"}
    - {}
    - {charger: robot}
    - {charger: tote}
    - {cable: tote}
    - {tote: packing table}

- goal: Label a box
  category: parcels
  steps:
    - Set the box on the scale.
    - Print a label.
    - Pick up the label.
    - Stick it on the box.
    - Push the box onto the belt.
  locations:
    - {box: scale, label: "-"}
    - {label: "?"}
    - {label: robot}
    - {label: box}
    - {box: belt}

- goal: Stack two boxes
  category: parcels
  steps:
    - Grab the big box.
    - Lower it onto the pallet.
    - Grab the small box from the trolley.
    - Stack it on the big box.
    - Inspect the pallet.
  locations:
    - {big box: robot, small box: trolley}
    - {big box: pallet}
    - {small box: robot}
    - {small box: big box}
    - {}

- goal: Mail a letter
  category: parcels
  steps:
    - The letter was slipped into an envelope.
    - A stamp was stuck on the envelope.
    - The envelope was picked up.
    - It was not put in the tray.
    - It was dropped in the mailbag.
  locations:
    - {letter: envelope, stamp: "?", envelope: "?"}
    - {stamp: envelope}
    - {envelope: robot}
    - {}
    - {envelope: mailbag}

- goal: Unpack a crate
  category: parcels
  steps:
    - Open the crate.
    - Lift the monitor out of the crate.
    - Stand it on the desk.
    - Take the manual out of the crate.
    - Put the manual next to the monitor on the desk.
  locations:
    - {monitor: crate, manual: crate}
    - {monitor: robot}
    - {monitor: desk}
    - {manual: robot}
    - {manual: desk}

- goal: Store a pallet
  category: parcels
  steps:
    - The forklift drove to the bay.
    - The pallet was moved from the bay to the rack.
    - The driver checked the drum.
    - The drum was not moved.
    - The sack was loaded onto the truck.
  locations:
    - {pallet: bay, sack: "?"}
    - {pallet: rack}
    - {}
    - {}
    - {sack: truck}

- goal: Shred old invoices
  category: parcels
  steps:
    - Collect the invoices from the tray.
    - Feed them into the shredder.
    - The invoices are cut into strips.
    - Empty the strips into a bag.
    - Take the bag.
  locations:
    - {invoices: robot, strips: "-", bag: "?"}
    - {invoices: shredder}
    - {invoices: "-", strips: shredder}
    - {strips: bag}
    - {bag: robot}

- goal: Handle a return
  category: parcels
  steps:
    - Fetch the mailer from the locker.
    - Put it down on the counter.
    - Pull the shoes out of the mailer.
    - Check them for damage.
    - Put them on the returns shelf.
  locations:
    - {mailer: robot, shoes: mailer}
    - {mailer: counter}
    - {shoes: robot}
    - {}
    - {shoes: returns shelf}

- goal: Fold a box
  category: parcels
  steps:
    - Lay the cardboard on the table.
    - Fold the cardboard into a box.
    - Put the vase in the box.
    - Stuff the foam into the box.
    - Pick the box up.
  locations:
    - {cardboard: table, box: "-", vase: "?", foam: "?"}
    - {cardboard: "-", box: table}
    - {vase: box}
    - {foam: box}
    - {box: robot}

- goal: Deliver medicine
  category: parcels
  steps:
    - Picked up the pouch at the pharmacy.
    - Took the elevator to the third floor.
    - Passed the reception.
    - Gave the pouch to the nurse.
    - Went back to the charger.
  locations:
    - {pouch: robot}
    - {}
    - {}
    - {pouch: nurse}
    - {}

- goal: Restock a shelf
  category: parcels
  steps:
    - Navigate to the stockroom.
    - Take the cans out of the case.
    - Avoid putting them on the floor.
    - Line them up on the bottom shelf.
    - Count the cans.
  locations:
    - {cans: case}
    - {cans: robot}
    - {}
    - {cans: bottom shelf}
    - {}

- goal: Scan and shelve a packet
  category: parcels
  steps:
    - Pick up the scanner.
    - Scan the packet.
    - Put the scanner in the cradle.
    - Pick up the packet from the bench.
    - Slide it into the cubby.
  locations:
    - {scanner: robot, packet: bench}
    - {}
    - {scanner: cradle}
    - {packet: robot}
    - {packet: cubby}

- goal: Recover a dropped parcel
  category: parcels
  steps:
    - The arm grasped the parcel.
    - The parcel fell onto the floor.
    - The arm could not reach it.
    - The worker put it back on the belt.
    - The belt stopped.
  locations:
    - {parcel: robot}
    - {parcel: floor}
    - {}
    - {parcel: belt}
    - {}

- goal: Build a kit
  category: parcels
  steps:
    - Place the bolt in the bag.
    - Place the bracket in the bag.
    - Do not add the spring.
    - Seal the bag and pick it up.
    - Put it in bin 7.
  locations:
    - {bolt: bag, bracket: "?", bag: "?"}
    - {bracket: bag}
    - {}
    - {bag: robot}
    - {bag: bin 7}

- goal: Load a suitcase
  category: parcels
  steps:
    - The suitcase is on the carousel.
    - Read the tag.
    - Take it off the carousel and put it on the trolley.
    - Wait at the door.
    - Lift the suitcase.
    - Stow it in the hold.
  locations:
    - {suitcase: carousel}
    - {}
    - {suitcase: trolley}
    - {}
    - {suitcase: robot}
    - {suitcase: hold}

- goal: Pot a seedling
  category: plants
  steps:
    - Fill the pot with compost.
    - Lift the seedling out of the tray.
    - Plant it in the pot.
    - Pick up the pot.
    - Set it on the windowsill.
  locations:
    - {compost: pot, seedling: tray, pot: "?"}
    - {seedling: robot}
    - {seedling: pot}
    - {pot: robot}
    - {pot: windowsill}

- goal: Water the fern
  category: plants
  steps:
    - Get the watering can from the shed.
    - Walk past the roses.
    - Water the fern.
    - Don't water the cactus.
    - Put the can on the bench.
  locations:
    - {watering can: robot}
    - {}
    - {}
    - {}
    - {watering can: bench}

- goal: Harvest a tomato
  category: plants
  steps:
    - Drive along the row.
    - Pick the tomato from the vine.
    - Place it in the basket.
    - Carry the basket.
    - Leave the basket in the barn.
  locations:
    - {tomato: vine, basket: "?"}
    - {tomato: robot}
    - {tomato: basket}
    - {basket: robot}
    - {basket: barn}

- goal: Sow lettuce
  category: plants
  steps:
    - I took the seeds out of the packet.
    - I scattered them on the soil.
    - I waited a week.
    - The seeds turned into sprouts.
    - I moved the sprouts to the planter.
  locations:
    - {seeds: robot, sprouts: "-"}
    - {seeds: soil}
    - {}
    - {seeds: "-", sprouts: soil}
    - {sprouts: planter}

- goal: Prune the basil
  category: plants
  steps:
    - Pick up the shears.
    - Look for yellow leaves.
    - Put the shears in the holster.
    - Pull the dead leaf off the stem.
    - Throw it in the bucket.
  locations:
    - {shears: robot, dead leaf: stem}
    - {}
    - {shears: holster}
    - {dead leaf: robot}
    - {dead leaf: bucket}

- goal: Move an orchid
  category: plants
  steps:
    - The orchid stood on the sill.
    - The robot lifted it.
    - It did not put the orchid on the radiator.
    - It placed the orchid on the plant stand.
  locations:
    - {orchid: sill}
    - {orchid: robot}
    - {}
    - {orchid: plant stand}

- goal: Spread mulch
  category: plants
  steps:
    - Shovel the mulch into the wheelbarrow.
    - Lean the shovel against the fence.
    - Push the wheelbarrow to the flower bed.
    - Tip the mulch onto the flower bed.
    - Have a rest.
  locations:
    - {mulch: wheelbarrow, shovel: "?", wheelbarrow: "?"}
    - {shovel: fence}
    - {wheelbarrow: flower bed}
    - {mulch: flower bed}
    - {}

- goal: Make a bouquet
  category: plants
  steps:
    - Lay the tulips on the table.
    - Tie the tulips into a bouquet.
    - Pick up the bouquet.
    - Stand it in the vase.
    - Move the vase to the mantel.
  locations:
    - {tulips: table, bouquet: "-", vase: "?"}
    - {tulips: "-", bouquet: table}
    - {bouquet: robot}
    - {bouquet: vase}
    - {vase: mantel}

- goal: Plant a bulb
  category: plants
  steps:
    - Kneel by the border.
    - Take a bulb from the sack.
    - Drop it in the hole.
    - Pick up the trowel from the path.
    - Put the trowel in the trug.
  locations:
    - {bulb: sack, trowel: path}
    - {bulb: robot}
    - {bulb: hole}
    - {trowel: robot}
    - {trowel: trug}

- goal: Weed a row
  category: plants
  steps:
    - The rover stopped at the third row.
    - It pulled the weed out of the ground.
    - It left the carrot alone.
    - It dropped the weed into the hopper.
    - It continued along the row.
  locations:
    - {weed: ground}
    - {weed: robot}
    - {}
    - {weed: hopper}
    - {}

- goal: Feed the peppers
  category: plants
  steps:
    - Pour the concentrate into the sprayer.
    - Add water to the sprayer.
    - Shake to mix the concentrate and the water into feed.
    - Spray the feed onto the peppers.
  locations:
    - {concentrate: sprayer, water: "?", feed: "-"}
    - {water: sprayer}
    - {concentrate: "-", water: "-", feed: sprayer}
    - {feed: peppers}

- goal: Swap two pots
  category: plants
  steps:
    - Lift the clay pot off the shelf.
    - Put it on the ground.
    - Take the plastic pot from the cart.
    - Put it on the shelf.
    - Put the clay pot on the cart.
  locations:
    - {clay pot: robot, plastic pot: cart}
    - {clay pot: ground}
    - {plastic pot: robot}
    - {plastic pot: shelf}
    - {clay pot: cart}

- goal: Root a cutting
  category: plants
  steps:
    - Grasp the cutting.
    - Examine it for pests.
    - Push it into the perlite.
    - Put the dome on the tray.
    - Switch on the grow light.
  locations:
    - {cutting: robot, dome: "?"}
    - {}
    - {cutting: perlite}
    - {dome: tray}
    - {}

- goal: Chip some branches
  category: plants
  steps:
    - Gathered the branches from the lawn.
    - Fed them into the chipper.
    - The chipper turned the branches into chips.
    - Dumped the chips on the path.
  locations:
    - {branches: robot, chips: "-"}
    - {branches: chipper}
    - {branches: "-", chips: chipper}
    - {chips: path}

- goal: Pack strawberries
  category: plants
  steps:
    - Put the strawberries in the punnet.
    - Put the punnet in the crate.
    - Pick up the crate.
    - Do not leave it in the sun.
    - Take it to the cold room and set it on the rack.
  locations:
    - {strawberries: punnet, punnet: "?", crate: "?"}
    - {punnet: crate}
    - {crate: robot}
    - {}
    - {crate: rack}

- goal: Put the hose away
  category: plants
  steps:
    - Turn off the tap.
    - Pick the hose up off the grass.
    - Hang it on the reel.
    - Put the gloves and the twine in the shed.
    - Lock the shed.
  locations:
    - {hose: grass, gloves: "?", twine: "?"}
    - {hose: robot}
    - {hose: reel}
    - {gloves: shed, twine: shed}
    - {}

- goal: Stack two blocks
  category: tabletop
  steps:
    - Pick up the green block from the table.
    - Put the green block on the yellow block.
    - Open the gripper.
    - Move the arm home.
  locations:
    - {green block: robot}
    - {green block: yellow block}
    - {}
    - {}

- goal: Unstack the cubes
  category: tabletop
  steps:
    - Look at the tower.
    - Take the red cube off the blue cube.
    - Put it on the table.
    - Pick up the blue cube.
    - Put it on the red cube.
  locations:
    - {red cube: blue cube, blue cube: "?"}
    - {red cube: robot}
    - {red cube: table}
    - {blue cube: robot}
    - {blue cube: red cube}

- goal: Fill a bowl with blocks
  category: tabletop
  steps:
    - Put the orange block in the bowl.
    - Put the purple block in the bowl.
    - Don't put the black block in the bowl.
    - Lift the bowl.
    - Set it on the tray.
  locations:
    - {orange block: bowl, purple block: "?", bowl: "?"}
    - {purple block: bowl}
    - {}
    - {bowl: robot}
    - {bowl: tray}

- goal: Put a marker in a cup
  category: tabletop
  steps:
    - Move the gripper above the marker.
    - Grasp the marker.
    - Raise the arm.
    - Move over the cup.
    - Drop it in the cup.
  locations:
    - {marker: "?"}
    - {marker: robot}
    - {}
    - {}
    - {marker: cup}

- goal: Hide a ball
  category: tabletop
  steps:
    - The arm picked up the ball.
    - It put the ball in the drawer.
    - It closed the drawer.
    - It pointed at the dice.
    - It moved the dice to the mat.
  locations:
    - {ball: robot, dice: "?"}
    - {ball: drawer}
    - {}
    - {}
    - {dice: mat}

- goal: Seat a peg
  category: tabletop
  steps:
    - Locate the peg.
    - pick up the peg
    - align it with the hole
    - insert the peg into the hole
    - retract the arm
  locations:
    - {peg: "?"}
    - {peg: robot}
    - {}
    - {peg: hole}
    - {}

- goal: Move a mug twice
  category: tabletop
  steps:
    - Pick up the white mug from the coaster.
    - Put the mug on the shelf.
    - Wait a moment.
    - Take it down again.
    - Put it in the basin.
  locations:
    - {white mug: robot}
    - {white mug: shelf}
    - {}
    - {white mug: robot}
    - {white mug: basin}

- goal: Stack rings
  category: tabletop
  steps:
    - Grab the large ring.
    - Slide it onto the post.
    - Grab the small ring from the mat.
    - Do not drop it.
    - Slide it onto the post.
  locations:
    - {large ring: robot, small ring: mat}
    - {large ring: post}
    - {small ring: robot}
    - {}
    - {small ring: post}

- goal: Fold a cloth
  category: tabletop
  steps:
    - Spread the cloth on the table.
    - Fold the cloth in half.
    - Smooth it flat.
    - Pick up the cloth.
    - Put it in the basket.
  locations:
    - {cloth: table}
    - {}
    - {}
    - {cloth: robot}
    - {cloth: basket}

- goal: Push a puck
  category: tabletop
  steps:
    - Touch the puck.
    - Push the puck onto the target.
    - Look at the cylinder.
    - Slide the cylinder from the mat to the tray.
    - Stop.
  locations:
    - {puck: "?", cylinder: mat}
    - {puck: target}
    - {}
    - {cylinder: tray}
    - {}

- goal: Build a three-block tower
  category: tabletop
  steps:
    - The pink block was put on the base.
    - The gray block was picked up.
    - It was stacked on the pink block.
    - The brown block was placed on top of the gray block.
    - Nothing else was moved.
  locations:
    - {pink block: base, gray block: "?", brown block: "?"}
    - {gray block: robot}
    - {gray block: pink block}
    - {brown block: gray block}
    - {}

- goal: Pour marbles
  category: tabletop
  steps:
    - Drop the marbles into the cup.
    - Pick up the cup.
    - Pour the marbles into the jar.
    - Put the cup down on the table.
    - Screw the lid onto the jar.
  locations:
    - {marbles: cup, cup: "?", lid: "?"}
    - {cup: robot}
    - {marbles: jar}
    - {cup: table}
    - {lid: jar}

- goal: Put toys away
  category: tabletop
  steps:
    - Open the chest.
    - Pick up the toy duck and put it in the chest.
    - Pick up the teddy bear from the rug.
    - Put it in the chest instead of on the bed.
    - Close the chest.
  locations:
    - {toy duck: "?", teddy bear: rug}
    - {toy duck: chest}
    - {teddy bear: robot}
    - {teddy bear: chest}
    - {}

- goal: Move a chess piece
  category: tabletop
  steps:
    - Study the board.
    - Lift the knight from the board.
    - Don't move the queen.
    - Put the knight in the box.
    - Press the clock.
  locations:
    - {knight: board}
    - {knight: robot}
    - {}
    - {knight: box}
    - {}

- goal: Roll clay
  category: tabletop
  steps:
    - Put the clay on the mat.
    - Roll the clay into a ball.
    - Pick up the ball.
    - Set it on the saucer.
  locations:
    - {clay: mat, ball: "-"}
    - {clay: "-", ball: mat}
    - {ball: robot}
    - {ball: saucer}

- goal: Swap two blocks
  category: tabletop
  steps:
    - pick up the red block
    - place it on the left plate
    - pick up the yellow block from the right plate
    - place it in the bin
    - move the red block to the right plate
  locations:
    - {red block: robot, yellow block: right plate}
    - {red block: left plate}
    - {yellow block: robot}
    - {yellow block: bin}
    - {red block: right plate}

- goal: Erase a whiteboard
  category: tabletop
  steps:
    - Take the eraser from the ledge.
    - Wipe the whiteboard with the eraser.
    - Put the eraser back on the ledge.
    - Point to the pen.
    - Do not pick up the pen.
  locations:
    - {eraser: robot}
    - {}
    - {eraser: ledge}
    - {}
    - {}

- goal: Charge a battery
  category: tabletop
  steps:
    - Took the battery out of the remote.
    - Turned it around.
    - Plugged it into the charger.
    - Put the remote on the sofa.
  locations:
    - {battery: robot, remote: "?"}
    - {}
    - {battery: charger}
    - {remote: sofa}

- goal: Make dough
  category: home
  steps:
    - Put the flour in a bowl.
    - Pour the milk into the bowl.
    - Mix the flour and the milk into a dough.
    - Turn the dough out onto the counter.
    - Knead it for five minutes.
  locations:
    - {flour: bowl, milk: "?", dough: "-"}
    - {milk: bowl}
    - {flour: "-", milk: "-", dough: bowl}
    - {dough: counter}
    - {}

- goal: Squeeze a lemon
  category: home
  steps:
    - Take a lemon from the fridge.
    - Put it on the cutting board.
    - Cut the lemon into wedges.
    - Put the wedges in the pitcher.
    - Don't put the knife in the sink.
  locations:
    - {lemon: robot, wedges: "-"}
    - {lemon: cutting board}
    - {lemon: "-", wedges: cutting board}
    - {wedges: pitcher}
    - {}

- goal: Eat a snack
  category: home
  steps:
    - He took a cracker from the tin.
    - He ate the cracker.
    - He put the tin in the pantry.
    - He walked past the sink.
  locations:
    - {cracker: robot, tin: "?"}
    - {cracker: "-"}
    - {tin: pantry}
    - {}

- goal: Bake muffins
  category: home
  steps:
    - Spoon the batter into the tin.
    - Put the tin in the oven.
    - Bake until the batter becomes muffins.
    - Take the tin out of the oven.
    - Tip the muffins onto a rack.
  locations:
    - {batter: tin, tin: "?", muffins: "-"}
    - {tin: oven}
    - {batter: "-", muffins: tin}
    - {tin: robot}
    - {muffins: rack}

- goal: Fold a paper crane
  category: home
  steps:
    - Take a sheet of paper from the pad.
    - Lay it on the desk.
    - Fold the paper into a crane.
    - Hang the crane on the string.
  locations:
    - {paper: robot, crane: "-"}
    - {paper: desk}
    - {paper: "-", crane: desk}
    - {crane: string}

- goal: Use up the polish
  category: home
  steps:
    - Put the polish on a rag.
    - Pick up the rag.
    - Rub the boots until the polish is used up.
    - Put the rag in the hamper.
    - Put the boots in the closet.
  locations:
    - {polish: rag, rag: "?", boots: "?"}
    - {rag: robot}
    - {polish: "-"}
    - {rag: hamper}
    - {boots: closet}

- goal: Fetch the keys
  category: home
  steps:
    - Go to the hallway.
    - Check whether the keys are in the dish.
    - Take the keys from the hook.
    - Bring them to the bedroom.
    - Leave them on the nightstand.
  locations:
    - {keys: hook}
    - {}
    - {keys: robot}
    - {}
    - {keys: nightstand}

- goal: Make a smoothie
  category: home
  steps:
    - Dropped the banana into the blender.
    - Added the yogurt to the blender.
    - Blended them into a smoothie.
    - Poured it into a glass.
    - Picked up the glass.
  locations:
    - {banana: blender, yogurt: "?", smoothie: "-", glass: "?"}
    - {yogurt: blender}
    - {banana: "-", yogurt: "-", smoothie: blender}
    - {smoothie: glass}
    - {glass: robot}
