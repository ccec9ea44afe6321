# Goals of the starter corpus: `same` is that job in other words, and `other` a different job in like words.
# Model-written, Apache-2.0.

Wash dishes by hand:
  same: [do the washing up, hand wash the dishes]
  other: [dry the dishes, wash the car by hand]
Mop a tiled floor:
  same: [mop the floor, give the tiles a mop]
  other: [sweep a tiled floor, tile a floor]
Clean a window:
  same: [wash the window, get the windows clean]
  other: [open a window, clean a mirror]
Clean out a refrigerator:
  same: [clean the fridge, give the fridge a clear-out]
  other: [defrost the freezer, restock the refrigerator]
Lift a fresh spill from a carpet:
  same: [get this spill out of the carpet, clean up the stain on the carpet]
  other: [vacuum the carpet, lift the carpet]
Descale an electric kettle:
  same: [descale the kettle, get the limescale out of the kettle]
  other: [boil the kettle, descale the coffee machine]
Scrub a bathtub:
  same: [clean the bath, scrub out the tub]
  other: [fill the bathtub, scrub the toilet]
Load and run a dishwasher:
  same: [put the dishwasher on, load the dishwasher and start it]
  other: [unload the dishwasher, load and run the washing machine]
Clean a greasy oven:
  same: [degrease the oven, clean the oven please]
  other: [preheat the oven, clean a greasy pan]
Dust and vacuum a living room:
  same: [hoover and dust the lounge, vacuum and dust the living room]
  other: [paint the living room, dust the bookshelf]
Change the sheets on a bed:
  same: [put fresh sheets on the bed, change the bed linen]
  other: [iron the sheets, move the bed]
Hand-wash a wool sweater:
  same: [wash my woollen jumper by hand, hand wash the sweater]
  other: [knit a wool sweater, hand-wash a silk scarf]
Polish leather boots:
  same: [shine my boots, give the boots a polish]
  other: [resole leather boots, polish the silver]
Clear a slow sink drain:
  same: [unblock the sink, unclog the sink drain]
  other: [clean the sink, clear the gutter]
Pour a container candle:
  same: [make a candle in a jar, pour a candle]
  other: [light a candle, pour a concrete slab]
Sew a drawstring pouch:
  same: [make a drawstring bag, sew a pouch with a drawstring]
  other: [sew on a button, wash a drawstring pouch]
Knit a garter stitch scarf:
  same: [knit a scarf, knit me a simple scarf]
  other: [knit a hat, crochet a blanket]
String a beaded bracelet:
  same: [make a bead bracelet, thread beads into a bracelet]
  other: [string a guitar, mend a broken necklace]
Bind a pocket notebook:
  same: [bind a small notebook, make a pocket notebook]
  other: [cover a textbook, sew a pocket]
Make a yarn pompom:
  same: [make a pompom, make pompoms from wool]
  other: [make a yarn tassel, wind a ball of yarn]
Repot a root-bound houseplant:
  same: [repot the houseplant, move the plant to a bigger pot]
  other: [water the houseplant, prune the houseplant]
Start tomato seeds indoors:
  same: [sow tomatoes indoors, start some tomato seeds]
  other: [start pepper seeds indoors, harvest tomatoes]
Plant a young fruit tree:
  same: [plant the fruit tree, put the new apple tree in the ground]
  other: [prune a young fruit tree, pick fruit from the tree]
Prune a shrub rose:
  same: [prune the roses, cut back the rose bush]
  other: [plant a shrub rose, prune the hedge]
Start a compost heap:
  same: [set up a compost pile, begin composting]
  other: [turn the compost heap, spread the compost]
Plant spring bulbs in a bed:
  same: [plant the bulbs, put the spring bulbs in the flower bed]
  other: [dig up spring bulbs, change the light bulbs]
Reseed a bare patch of lawn:
  same: [sow grass on the bare patch, reseed the lawn]
  other: [mow the lawn, water the lawn]
Treat a plant for aphids:
  same: [get rid of the aphids on the plant, deal with the aphids]
  other: [treat a plant for mildew, feed the plant]
Weed and mulch a flower border:
  same: [weed the border and put mulch down, mulch and weed the flower bed]
  other: [plant a flower border, weed the driveway]
Cook a cheese omelette:
  same: [make me an omelette with cheese, fix a cheese omelet]
  other: [cook a mushroom omelette, make a cheese sandwich]
Cook spaghetti with tomato sauce:
  same: [make spaghetti and tomato sauce, cook pasta in tomato sauce]
  other: [cook spaghetti with pesto, make tomato soup]
Bake oat cookies:
  same: [make oatmeal cookies, bake a batch of oat biscuits]
  other: [bake chocolate cookies, cook porridge oats]
Bake a sandwich loaf:
  same: [bake a loaf of bread, make a sandwich loaf]
  other: [slice a sandwich loaf, bake a sponge cake]
Brew pour-over coffee:
  same: [make a pour-over, make me some filter coffee]
  other: [brew cold tea, grind coffee]
Make a pot of tea:
  same: [brew some tea, I'd like a pot of tea]
  other: [make a pot of coffee, wash the tea pot]
Make a carrot soup:
  same: [cook carrot soup, prepare soup from the carrots]
  other: [make a leek soup, make a carrot cake]
Cook rice on the stove:
  same: [boil some rice, make rice on the hob]
  other: [cook lentils on the stove, clean the stove]
Blend a fruit smoothie:
  same: [make a smoothie, whip up a fruit smoothie]
  other: [make a fruit salad, clean the blender]
Roast root vegetables:
  same: [roast the root veg, do some roasted vegetables]
  other: [boil root vegetables, roast a chicken]
Pack a sandwich for lunch:
  same: [make a packed lunch sandwich, pack my lunch sandwich]
  other: [pack a salad for lunch, toast a sandwich]
Prepare a salt solution:
  same: [make up a salt solution, mix some saline]
  other: [prepare a sugar solution, dispose of a salt solution]
Make a serial dilution:
  same: [do a serial dilution, set up a dilution series]
  other: [make a stock solution, make a standard curve]
Transfer liquid with a micropipette:
  same: [pipette some liquid across, move liquid using the micropipette]
  other: [calibrate a micropipette, clean the micropipette]
Spin down samples in a centrifuge:
  same: [centrifuge the samples, spin the samples down]
  other: [clean the centrifuge, vortex the samples]
Prepare a wet mount slide:
  same: [make a wet mount, mount a wet slide for the microscope]
  other: [stain a slide, wash the slides]
Measure the pH of a sample:
  same: [check the sample's pH, take a pH reading]
  other: [calibrate the pH meter, measure the mass of a sample]
Titrate a vinegar sample:
  same: [do the vinegar titration, titrate the vinegar]
  other: [dilute a vinegar sample, titrate a bleach sample]
Pour agar plates:
  same: [make agar plates, pour some plates of agar]
  other: [streak agar plates, discard old agar plates]
Run an agarose gel:
  same: [do gel electrophoresis on agarose, run the gel]
  other: [run a western blot, image an agarose gel]
Filter a precipitate:
  same: [filter off the precipitate, collect the precipitate by filtration]
  other: [weigh a precipitate, change the filter]
Read absorbance in a spectrophotometer:
  same: [measure the absorbance, take an absorbance reading]
  other: [service the spectrophotometer, read fluorescence in a plate reader]
Wash laboratory glassware:
  same: [clean the lab glassware, wash up the beakers and flasks]
  other: [autoclave laboratory glassware, wash the lab coats]
Aliquot and freeze a reagent:
  same: [split the reagent into aliquots and freeze them, make frozen aliquots of the reagent]
  other: [thaw a reagent, order a reagent]
Build a tower of three cubes:
  same: [stack three cubes, make a three cube tower]
  other: [build a tower of five cubes, knock down the tower of cubes]
Sort blocks into bowls by color:
  same: [put the blocks in bowls by colour, colour sort the blocks]
  other: [sort blocks into bowls by size, stack the bowls]
Put a marker away in a drawer:
  same: [put the marker in the drawer, stow the marker in a drawer]
  other: [take a marker out of a drawer, put the scissors away in a drawer]
Pour water from a bottle into a cup:
  same: [pour me a cup of water, fill the cup from the water bottle]
  other: [pour milk from a carton into a cup, pour water from a cup into a bottle]
Lay a place setting:
  same: [set a place at the table, lay the table for one]
  other: [clear a place setting, lay a carpet]
Wipe up a spill on the table:
  same: [clean up the spill on the table, mop up what was spilled on the table]
  other: [wipe up a spill on the floor, set the table]
Fold a T-shirt on the table:
  same: [fold the t-shirt, fold up this shirt]
  other: [fold a towel on the table, iron a T-shirt]
Put toys in a lidded box:
  same: [tidy the toys into the box, pack the toys away in their box]
  other: [take the toys out of the box, put shoes in a lidded box]
Replace the batteries in a remote control:
  same: [change the remote's batteries, put new batteries in the remote]
  other: [replace the batteries in a smoke alarm, find the remote control]
Pick a customer order:
  same: [pick the order, do the picking for this customer's order]
  other: [cancel a customer order, pack a customer order]
Pack a fragile item for shipping:
  same: [pack this fragile item, box up something breakable to ship]
  other: [unpack a fragile item, pack a heavy item for storage]
Receive a delivery:
  same: [book in the delivery, take in a delivery]
  other: [make a delivery, refuse a delivery]
Put away new stock:
  same: [shelve the new stock, put the incoming stock away]
  other: [order new stock, throw away old stock]
Build and wrap a pallet:
  same: [stack a pallet and wrap it, make up a wrapped pallet]
  other: [unwrap a pallet, repair a pallet]
Count the stock in a bin:
  same: [do a bin count, count what is in the bin]
  other: [empty the bin, label a bin]
Process a returned parcel:
  same: [handle this return, deal with the returned package]
  other: [send a parcel, weigh a parcel]
Assemble a hardware kit:
  same: [put a hardware kit together, build the hardware kit]
  other: [assemble a first aid kit, inspect a hardware kit]
Load an outbound trailer:
  same: [load the trailer, load up the outgoing truck]
  other: [unload an inbound trailer, sweep out the trailer]
Refill a picking shelf:
  same: [restock the pick shelf, top up the picking shelf]
  other: [clean a picking shelf, move a picking shelf]
Quarantine a damaged carton:
  same: [put the damaged box in quarantine, set this damaged carton aside]
  other: [repair a damaged carton, open a carton]
Cut a board to length:
  same: [saw the board to size, cut this plank to length]
  other: [sand a board, cut a pipe to length]
Put up a wall shelf:
  same: [mount a shelf on the wall, hang a shelf]
  other: [take down a wall shelf, put up a curtain rail]
Patch a small hole in drywall:
  same: [fill the hole in the drywall, repair a small hole in the plasterboard]
  other: [drill a small hole in drywall, patch a hole in a tent]
Paint a bedroom wall:
  same: [paint the wall in the bedroom, give the bedroom wall a coat of paint]
  other: [paint a bedroom door, wallpaper a bedroom wall]
Solder a resistor to a circuit board:
  same: [solder the resistor on, solder a resistor onto the PCB]
  other: [desolder a resistor from a circuit board, test a circuit board]
Mend a bicycle puncture:
  same: [fix the flat tyre on the bike, repair a bike puncture]
  other: [adjust the bicycle brakes, oil the bicycle chain]
Assemble a flat-pack cabinet:
  same: [put the cabinet together, build the flat pack cabinet]
  other: [take the cabinet apart, assemble a flat-pack bed]
Sharpen a chisel:
  same: [hone the chisel, put a new edge on the chisel]
  other: [sharpen a knife, clean a chisel]
Crimp a connector onto a wire:
  same: [crimp the connector on, put a crimp connector on the wire]
  other: [solder a connector onto a wire, strip a wire]
Replace a worn bearing:
  same: [change the bearing, swap out the worn bearing]
  other: [grease a bearing, replace a worn belt]
Remove rust from a hand tool:
  same: [derust the tool, get the rust off this tool]
  other: [remove paint from a hand tool, sharpen a hand tool]
