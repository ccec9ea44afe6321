# The tracker's own dev text. Model-written and model-labelled, Apache-2.0.
# `locations` has one item a step: where things are after it. A thing left out keeps its place.
# "robot" is held, "?" is unknown, and "-" is not yet made or used up.

- goal: Store a saw
  category: tools
  steps:
    - Head to the sawmill table.
    - Take the hacksaw off the table.
    - Do not lay it on the chair.
    - Hang it on the nail.
  locations:
    - {hacksaw: table}
    - {hacksaw: robot}
    - {}
    - {hacksaw: nail}

- goal: Box up rivets
  category: tools
  steps:
    - The rivets were swept into a tub.
    - The robot lifted the tub.
    - It rolled past the grinder.
    - It put the tub in the locker.
    - It removed the rivets from the tub.
  locations:
    - {rivets: tub, tub: "?"}
    - {tub: robot}
    - {}
    - {tub: locker}
    - {rivets: robot}

- goal: Cut a pipe
  category: tools
  steps:
    - Put the pipe on the stand.
    - Cut the pipe into sleeves.
    - Pick up the sleeves.
    - Drop them in the pail.
  locations:
    - {pipe: stand, sleeves: "-"}
    - {pipe: "-", sleeves: stand}
    - {sleeves: robot}
    - {sleeves: pail}

- goal: Choose a clamp
  category: tools
  steps:
    - Look at the wall.
    - Grab the steel clamp from the wall.
    - Put the clamp on the beam.
    - Move the wooden clamp to the crate.
    - Check the steel clamp.
  locations:
    - {steel clamp: wall, wooden clamp: "?"}
    - {steel clamp: robot}
    - {steel clamp: beam}
    - {wooden clamp: crate}
    - {}

- goal: Fit a pulley
  category: tools
  steps:
    - I took the pulley out of the carton.
    - I cleaned it.
    - I slid it onto the axle.
    - I never touched the motor.
  locations:
    - {pulley: robot}
    - {}
    - {pulley: axle}
    - {}

- goal: Warm an ampoule
  category: lab
  steps:
    - Open the fridge.
    - Remove the ampoule from the fridge.
    - Walk past the balance.
    - Place it in the warmer.
  locations:
    - {ampoule: fridge}
    - {ampoule: robot}
    - {}
    - {ampoule: warmer}

- goal: Make a slurry
  category: lab
  steps:
    - Tip the silica into the cylinder.
    - Pour the solvent into the cylinder.
    - Mix the silica and the solvent into a slurry.
    - Pour the slurry into the column.
  locations:
    - {silica: cylinder, solvent: "?", slurry: "-"}
    - {solvent: cylinder}
    - {silica: "-", solvent: "-", slurry: cylinder}
    - {slurry: column}

- goal: Carry a syringe
  category: lab
  steps:
    - The syringe was laid in the kidney dish.
    - The dish was picked up.
    - It was not left in the corridor.
    - It was set on the trolley.
  locations:
    - {syringe: kidney dish, kidney dish: "?"}
    - {kidney dish: robot}
    - {}
    - {kidney dish: trolley}

- goal: Store a probe
  category: lab
  steps:
    - Lift the probe out of the beaker.
    - Rinse it.
    - Don't put it back in the beaker.
    - Clip the probe into the holder.
  locations:
    - {probe: robot}
    - {}
    - {}
    - {probe: holder}

- goal: Load a cycler
  category: lab
  steps:
    - Pick up strip 1.
    - Put it in the cycler.
    - Move strip 2 from the cooler to the cycler.
    - Close the cycler.
  locations:
    - {strip 1: robot, strip 2: cooler}
    - {strip 1: cycler}
    - {strip 2: cycler}
    - {}

- goal: Send a lamp
  category: parcels
  steps:
    - Put the lamp in the shipping box.
    - Close the box.
    - Lift it.
    - Go past the office.
    - Load the box into the trailer.
  locations:
    - {lamp: shipping box, shipping box: "?"}
    - {}
    - {shipping box: robot}
    - {}
    - {shipping box: trailer}

- goal: Deliver a bundle
  category: parcels
  steps:
    - The rover reached the depot.
    - It collected the bundle from the hatch.
    - It didn't leave the bundle at the kiosk.
    - It placed it on the doorstep.
  locations:
    - {bundle: hatch}
    - {bundle: robot}
    - {}
    - {bundle: doorstep}

- goal: Sort two envelopes
  category: parcels
  steps:
    - Take the brown envelope from the sack.
    - Put it in the slot.
    - Take the padded envelope from the sack.
    - Weigh it.
    - Toss it into the hamper.
  locations:
    - {brown envelope: robot, padded envelope: sack}
    - {brown envelope: slot}
    - {padded envelope: robot}
    - {}
    - {padded envelope: hamper}

- goal: Bale cartons
  category: parcels
  steps:
    - Threw the cartons into the baler.
    - Pressed the cartons into a bale.
    - Moved the bale to the yard.
    - Swept the floor.
  locations:
    - {cartons: baler, bale: "-"}
    - {cartons: "-", bale: baler}
    - {bale: yard}
    - {}

- goal: Repot an aloe
  category: plants
  steps:
    - Go to the greenhouse.
    - Ease the aloe out of the tub.
    - Settle it in the urn.
    - Move the urn to the patio.
    - Admire the aloe.
  locations:
    - {aloe: tub, urn: "?"}
    - {aloe: robot}
    - {aloe: urn}
    - {urn: patio}
    - {}

- goal: Pick a cucumber
  category: plants
  steps:
    - The gripper plucked the cucumber from the plant.
    - The camera inspected it.
    - It was laid in the bin.
    - The melon was not picked.
  locations:
    - {cucumber: robot}
    - {}
    - {cucumber: bin}
    - {}

- goal: Dry some mint
  category: plants
  steps:
    - Spread the mint on the screen.
    - Put the screen in the dehydrator.
    - The mint crumbles into flakes.
    - Pour the flakes into a tin.
  locations:
    - {mint: screen, screen: "?", flakes: "-"}
    - {screen: dehydrator}
    - {mint: "-", flakes: screen}
    - {flakes: tin}

- goal: Put away a rake
  category: plants
  steps:
    - Pick up the rake from the gravel.
    - Walk around the pond.
    - Never drop it on the lawn.
    - Stand the rake in the garage.
  locations:
    - {rake: robot}
    - {}
    - {}
    - {rake: garage}

- goal: Stack a cone
  category: tabletop
  steps:
    - Pick up the white cone.
    - Put it on the black cube.
    - Pick up the green cone from the mat.
    - Don't put it on the black cube.
    - Put it in the dish.
  locations:
    - {white cone: robot, green cone: mat}
    - {white cone: black cube}
    - {green cone: robot}
    - {}
    - {green cone: dish}

- goal: Carry dominoes
  category: tabletop
  steps:
    - put the domino in the tin
    - grab the tin
    - swing the arm to the left
    - place it on the book
    - take the domino out of the tin
  locations:
    - {domino: tin, tin: "?"}
    - {tin: robot}
    - {}
    - {tin: book}
    - {domino: robot}

- goal: Move a brick
  category: tabletop
  steps:
    - The robot looked at the teal brick.
    - It grasped the brick.
    - It set it on the plate.
    - It left the lime brick alone.
  locations:
    - {teal brick: "?"}
    - {teal brick: robot}
    - {teal brick: plate}
    - {}

- goal: Bank a coin
  category: tabletop
  steps:
    - Reach toward the coin.
    - Pinch the coin and lift it off the table.
    - Drop it into the piggy bank.
    - Open the gripper.
  locations:
    - {coin: table}
    - {coin: robot}
    - {coin: piggy bank}
    - {}

- goal: Mash potatoes
  category: home
  steps:
    - Put the potatoes in the saucepan.
    - Crush the potatoes into mash.
    - Spoon the mash onto a plate.
    - Pick up the plate.
  locations:
    - {potatoes: saucepan, mash: "-", plate: "?"}
    - {potatoes: "-", mash: saucepan}
    - {mash: plate}
    - {plate: robot}

- goal: Drink some juice
  category: home
  steps:
    - She poured the juice into a tumbler.
    - She picked up the tumbler.
    - She drank all the juice.
    - She put it in the sink.
  locations:
    - {juice: tumbler, tumbler: "?"}
    - {tumbler: robot}
    - {juice: "-"}
    - {tumbler: sink}

- goal: Knit a square
  category: home
  steps:
    - Take the yarn from the bag.
    - Sit by the window.
    - Knit the yarn into a square.
    - Lay it on the armchair.
  locations:
    - {yarn: robot, square: "-"}
    - {}
    - {yarn: "-", square: robot}
    - {square: armchair}
