# Each kind of thing, and what belongs to it. A name of several words is also whatever its last words are.
kinds:
  # Those that the grammar itself leans on
  person: man, woman, child, boy, girl, baby, adult, guy, lady, gentleman, human, user, mother, father, grandmother,
    grandfather, son, daughter, brother, sister, wife, husband, friend, guest, visitor, customer, client, colleague, coworker,
    neighbor, neighbour, boss, manager, supervisor, operator, worker, technician, engineer, mechanic, driver, courier,
    cashier, clerk, receptionist, waiter, waitress, chef, barista, nurse, doctor, surgeon, patient, pharmacist, teacher,
    student, scientist, researcher, assistant, inspector, owner, host, resident, caregiver, foreman, packer, picker, guard
  robot: rover, cobot, bot, amr, agv, manipulator
  robot part: gripper, arm, hand, wrist, finger, torso, elbow, suction cup, joint, robot
  own part: gripper, hand, robot
  intangible: abstraction, room, area, person, robot part, light
  poured: liquid, grain, flour, sugar, sand, soil, spice, ice, detergent, soap
  closure: door, lid, hatch, cap, gate, window, shutter
  piece: slice, chunk, wedge, section, half
  abstraction: side, top, bottom, middle, edge, end, corner, rest, way, time, moment, direction, position,
    length, temperature, speed, content, amount
  holder of things: furniture, container, tableware, cookware, sink, bathtub, mat, cutting board, fridge, freezer, microwave, oven,
    stove, dishwasher, washing machine, dryer, incubator, centrifuge, autoclave, fume hood, scale, hot plate
  immovable: room, fitting, fridge, freezer, stove, oven, dishwasher, washing machine, counter, table, desk, bed, sofa
  fixture of a room: furniture, fitting, fridge, freezer, stove, oven, dishwasher, washing machine, dryer, trash can
  surface: table, desk, counter, workbench, bench, kitchen island, island, shelf, nightstand, sideboard, tv stand
  openable: closure, drawer, cabinet, wardrobe, dresser, nightstand, locker, safe, chest, pantry, box, jar, bottle, can, bag, bin, cooler,
    suitcase, briefcase, tupperware, fridge, freezer, microwave, oven, dishwasher, washing machine, dryer, incubator, centrifuge,
    autoclave, fume hood, laptop, curtain, blind, valve, mailbox
  room: kitchen, kitchenette, living room, dining room, bedroom, bathroom, hallway, entryway, office, meeting room, break room,
    storeroom, laundry room, gym, basement, attic, garage, garden, patio, balcony, porch, terrace, lobby, laboratory,
    cafeteria, workshop, warehouse, library, classroom, nursery, playroom, den, ward, pharmacy, clinic, shed, studio, aisle,
    mailroom, mudroom, shop, store, house, apartment, building
  area: zone, station, bay, dock, loading dock, charging station, reception, floor, wall, ceiling, stairs, elevator, workspace,
    workstation, driveway, lawn, doorway, exit, storage
  part: top, bottom, side, edge, end, surface, inside, interior, middle, door, handle, lid, seat, knob, switch, button,
    base, tank, rim, compartment, plate, cushion, corner, area, power, sink, bowl
  portion: piece, slice, bit, chunk, wedge, section, half, loaf, head, bunch, pair, set, stack, pile, sheet, strip, stick, bar,
    roll, cube, clove, sprig, pinch, dash, drop, handful, spoonful, scoop, serving, batch, lump, length, couple, rest,
    remainder, content, kind, type, sort, unit, item, cup, glass, mug, bowl, plate, aliquot, volume, ear, spool, reel, coil
  package: can, tin, bottle, bag, box, jar, carton, pack, packet, pouch, sachet, sack, tube, container, shaker, dispenser,
    canister, pitcher, case, vial, drum, spray, pot
  substance: food, drink, liquid, toiletry, medicine, chemical, cleaning product, tissue, toilet paper, paper towel, napkin, wipe,
    paint, glue, tape, ink, lubricant, sand, soil, fertilizer, seed, match, sample, foil, sandpaper, wire, rope, string, gauze

  # Furniture and fittings
  furniture: table, seat, bed, shelf, cabinet, wardrobe, dresser, drawer, counter, desk, workbench, bench, nightstand, tv stand,
    sideboard, vanity, kitchen island, island, rack, stand, crib, locker, mantel, windowsill, pantry, hutch, console, ledge,
    pegboard, podium, pedestal, platform, stretcher, cart, pallet, conveyor, cubby, chest, safe, mattress
  table: dining table, coffee table, side table, kitchen table, tabletop
  seat: chair, sofa, stool, ottoman, bench, bean bag
  chair: armchair, recliner, highchair, wheelchair, rocker
  stool: barstool
  shelf: bookshelf
  bed: bunk, futon
  rack: coat rack, dish rack, shoe rack, towel rack, tube rack, wine rack, spice rack
  cabinet: filing cabinet, medicine cabinet
  fitting: sink, bathtub, shower, toilet, faucet, door, window, gate, hatch, curtain, blind, shutter, mirror, fireplace, radiator,
    outlet, hook, rail, drain, vent, valve, whiteboard, blackboard, mailbox, rug, mat, doormat, towel holder, fume hood, hood
  control: switch, light switch, button, knob, dial, lever, handle, pedal, slider, thermostat
  container: package, box, bin, basket, bowl, bucket, tray, crate, tote, caddy, chest, trunk, holder, organizer, tupperware,
    cooler, vase, pot, pan, cup, mug, glass, flask, beaker, thermos, suitcase, briefcase, flowerpot, watering can, drawer,
    receptacle, hopper, tank, parcel, envelope, soap dish, ashtray, pen holder, pencil case, piggy bank
  box: toolbox, toy box, shoebox, lunchbox, breadbox, cardboard box, tissue box
  bag: backpack, handbag, duffel, satchel, shopping bag, tote bag
  basket: hamper
  bin: trash can, recycling bin, compost bin, sharps bin, dumpster, biohazard bin, scrap bin
  bottle: spray bottle, water bottle, wash bottle
  trash: wrapper, peel, core, rind, crumb, scrap, eggshell, shell, crust, debris, sawdust, shaving, offcut, cigarette butt, lint

  # Appliances and electronics
  device: electronics, kitchen appliance, light, washing machine, dryer, vacuum cleaner, air conditioner, heater, fan, humidifier,
    dehumidifier, air purifier, iron, hair dryer, sewing machine, treadmill, power tool, instrument, conveyor, pump, compressor,
    generator, motor, vending machine, water cooler, cash register, alarm, kiln, faucet, boiler, sprinkler, lawn mower, forklift
  kitchen appliance: fridge, freezer, stove, burner, oven, microwave, dishwasher, toaster, kettle, coffee machine, blender, mixer,
    food processor, rice cooker, slow cooker, air fryer, fryer, grill, juicer, waffle maker, garbage disposal
  electronics: tv, remote, phone, computer, tablet, ipad, kindle, e reader, monitor, keyboard, mouse, headphones, speaker, radio,
    stereo, camera, webcam, microphone, game controller, game console, flash drive, hard drive, charger, power bank, cable, router,
    modem, printer, scanner, photocopier, projector, calculator, smartwatch, cd player, dvd player, record player, shredder,
    walkie talkie, drone, power strip, extension cord, adapter, server, alarm clock
  computer: laptop, desktop
  light: lamp, light bulb, led, flashlight, lantern, chandelier, spotlight, nightlight, floodlight, sconce
  lamp: desk lamp, floor lamp, table lamp
  clock: alarm clock, timer, stopwatch

  # The kitchen
  kitchenware: dish, utensil, cookware, cutting board, colander, grater, funnel, measuring cup, oven mitt, placemat, coaster,
    tupperware, salt shaker, pepper shaker, plastic wrap, foil, straw, kettle, lid
  dish: tableware
  tableware: plate, bowl, cup, mug, glass, saucer, platter, pitcher, teapot, ramekin, dish
  cup: teacup
  glass: wine glass, goblet
  cookware: pot, pan, wok, baking tray, casserole, dutch oven, baking dish, muffin tin, griddle
  pan: frying pan
  utensil: cutlery, spatula, ladle, whisk, tongs, peeler, can opener, bottle opener, corkscrew, rolling pin, masher, scoop
  cutlery: fork, knife, spoon, chopstick
  spoon: teaspoon, tablespoon
  knife: butter knife, cleaver, penknife

  # Food and drink
  food: produce, meat, seafood, dairy, baked good, snack, dessert, meal, condiment, spice, grain, egg, tofu, bean, lentil, flour,
    sugar, yeast, dough, batter, leftovers, frozen food, canned food, ingredient, peanut butter, jam, honey, baking soda
  groceries: food, drink
  produce: fruit, vegetable, herb
  fruit: apple, banana, pear, peach, plum, apricot, nectarine, cherry, grape, berry, citrus, melon, mango, pineapple, papaya, kiwi,
    fig, pomegranate, coconut, avocado, guava, lychee, persimmon, date, raisin, dragon fruit, passion fruit
  citrus: orange, lemon, lime, grapefruit, tangerine
  berry: strawberry, blueberry, raspberry, blackberry, cranberry
  melon: watermelon, cantaloupe, honeydew
  vegetable: carrot, potato, sweet potato, tomato, onion, scallion, garlic, lettuce, cabbage, spinach, kale, broccoli, cauliflower,
    cucumber, zucchini, eggplant, bell pepper, chili, jalapeno, celery, corn, pea, green bean, asparagus, mushroom, pumpkin, squash,
    radish, turnip, beet, leek, artichoke, parsnip, yam, okra, ginger, brussels sprout, bok choy, pickle, olive
  herb: basil, parsley, cilantro, mint, thyme, rosemary, oregano, dill, sage, chive
  meat: beef, steak, pork, bacon, ham, sausage, chicken, turkey, lamb, salami, pepperoni, meatball, drumstick, spam, hot dog, patty
  seafood: fish, shrimp, crab, lobster, mussel, oyster
  fish: salmon, tuna, cod, sardine, trout
  dairy: milk, cheese, butter, yogurt, cream, ice cream, margarine
  cheese: cheddar, mozzarella, parmesan, brie, feta
  baked good: bread, pastry, cake, cookie, pie
  bread: baguette, bagel, bun, toast, tortilla, pita, sourdough, loaf
  pastry: croissant, muffin, donut, scone, danish, tart, cinnamon roll
  cake: cupcake, cheesecake, brownie
  snack: chips, pretzel, popcorn, cracker, cookie, energy bar, candy, nut, trail mix, jerky, rice cake, nacho, muffin, donut, fruit snack
  chips: pringles, doritos, lays, cheetos
  cracker: cheez it
  cookie: oreo
  nut: peanut, almond, cashew, walnut, pistachio, hazelnut, pecan
  candy: chocolate, lollipop, gum, gummy, gummy bear, jelly bean, toffee, marshmallow, snickers, kitkat, twix, skittles
  dessert: cake, pie, ice cream, pudding, cookie, ice pop, jello, donut, tart
  meal: sandwich, burger, pizza, salad, soup, stew, curry, sushi, taco, burrito, fries, omelette, pancake, waffle, lasagna, dumpling,
    hot dog, breakfast, lunch, dinner
  grain: rice, pasta, noodle, cereal, oatmeal, quinoa, couscous
  pasta: spaghetti, macaroni, penne
  cereal: cornflakes, granola, muesli, cheerios
  condiment: ketchup, mustard, mayonnaise, sauce, relish, vinegar, salsa, syrup, oil, salad dressing, hot sauce, soy sauce, wasabi, hummus
  spice: salt, pepper, cinnamon, paprika, cumin, turmeric, nutmeg, chili powder, seasoning
  seasoning: spice
  frozen food: ice cream, ice pop, ice, ice cube, sorbet, gelato, ice pack
  drink: water, soda, juice, milk, coffee, tea, alcohol, energy drink, sports drink, lemonade, smoothie, milkshake, cocoa,
    hot chocolate, kombucha, seltzer
  soda: cola, sprite, 7up, fanta, dr pepper, mountain dew, root beer, ginger ale, tonic
  cola: coke, pepsi
  coffee: espresso, latte, cappuccino, americano, mocha, cold brew
  tea: chai, matcha, iced tea, green tea
  energy drink: red bull, monster
  sports drink: gatorade, powerade
  alcohol: beer, wine, whiskey, whisky, vodka, rum, gin, cider, tequila, cocktail, sake
  wine: champagne, prosecco, merlot
  beer: lager, ale
  liquid: drink, oil, vinegar, sauce, soup, broth, syrup, solvent, solution, buffer, reagent, acid, bleach, dye, blood, serum, saline,
    supernatant, medium, media, coolant, fuel, fluid

  # Around the home
  cleaning supply: cleaning product, sponge, cloth, mop, broom, dustpan, duster, scrub brush, toilet brush, squeegee, plunger,
    paper towel, wipe, spray bottle, scouring pad, vacuum cleaner
  cleaning product: soap, dish soap, detergent, bleach, cleaner, cleanser, disinfectant, sanitizer, polish, fabric softener, windex, degreaser
  toiletry: soap, shampoo, conditioner, body wash, shower gel, toothbrush, toothpaste, floss, mouthwash, deodorant, razor,
    shaving cream, lotion, sunscreen, comb, hairbrush, cotton swab, cotton ball, cosmetic, nail clipper, loofah, hand cream
  cosmetic: makeup, lipstick, mascara, nail polish, perfume, eyeliner, lip balm
  makeup: lipstick, mascara, eyeliner, foundation, blush
  brush: hairbrush, toothbrush, paintbrush
  linen: towel, bedding, tablecloth, napkin
  bedding: sheet, bedsheet, blanket, pillow, pillowcase
  towel: hand towel, bath towel, dish towel
  laundry: clothing, towel, bedsheet, pillowcase
  clothing: shirt, pants, shorts, skirt, dress, sweater, sweatshirt, hoodie, cardigan, coat, jacket, vest, suit, sock, underwear, bra,
    pajamas, robe, scarf, hat, glove, mitten, tie, apron, uniform, swimsuit, gown, scrubs, overalls, leggings, tights, tank top
  shirt: t shirt, blouse, polo, jersey
  pants: jeans, sweatpants
  coat: raincoat, overcoat, parka, lab coat
  jacket: blazer, windbreaker
  robe: bathrobe
  hat: cap, beanie, beret, fedora
  shoe: sneaker, boot, sandal, slipper, loafer, flip flop, heel, clog
  accessory: jewelry, watch, belt, glasses, sunglasses, handbag, umbrella, hair tie, wallet
  glasses: reading glasses
  jewelry: ring, necklace, bracelet, earring, brooch, pendant
  valuable: jewelry, watch, wallet, money, credit card, passport
  money: cash, coin, banknote
  card: credit card, business card, postcard, keycard, playing card
  decoration: vase, candle, candle holder, statue, picture, picture frame, painting, poster, ornament, trophy, wreath, balloon, globe
  plant: flower, cactus, fern, succulent, bonsai, seedling, tree, bush, shrub
  flower: tulip, daisy, lily, orchid, sunflower, rose
  household item: key, clock, cushion, hanger, clothespin, lighter, match, battery, diaper, pacifier, leash, ironing board, mouse pad,
    gift, bouquet, rock, stone, pebble, brick, cap, cork, magnet, ticket, stroller, fire extinguisher, sign, label, sticker
  toy: stuffed animal, doll, action figure, lego, block, ball, puzzle, game, yo yo, rubber duck, rubik cube, kite, frisbee, rattle,
    spinning top, slinky, play doh, puppet, marble, die, domino, dollhouse, train set, water gun, dinosaur, race car
  stuffed animal: teddy bear
  doll: barbie
  game: board game, chess, monopoly, jenga, playing card
  sports equipment: ball, racket, bat, dumbbell, kettlebell, barbell, yoga mat, skateboard, jump rope, golf club, hockey stick, paddle, skate, ski
  ball: football, basketball, baseball, volleyball, softball, soccer ball, tennis ball, golf ball
  musical instrument: guitar, piano, violin, flute, trumpet, ukulele, harmonica
  vehicle: car, truck, bus, van, train, airplane, helicopter, boat, tractor, bicycle, motorcycle, scooter, ambulance, forklift
  truck: fire truck
  animal: pet, bear, teddy bear, elephant, lion, tiger, giraffe, zebra, monkey, horse, cow, pig, sheep, duck, frog, bee, dinosaur, panda, penguin
  pet: dog, cat, puppy, kitten, rabbit, bunny, hamster, bird, parrot, goldfish, turtle
  shape: block, ball, cylinder, cone, pyramid, prism, star, heart, triangle, square, circle, hexagon, pentagon, diamond, moon, crescent, ring, peg

  # Office
  stationery: writing tool, eraser, ruler, stapler, staple, paper clip, binder clip, scissors, tape, glue stick, sticky note, notebook, paper,
    envelope, folder, binder, clipboard, thumbtack, rubber band, hole punch, sharpener, stamp, toner, ink, protractor
  writing tool: pen, pencil, marker, highlighter, crayon, chalk
  reading material: book, magazine, newspaper, comic, brochure, catalog, journal, leaflet, flyer
  book: novel, textbook, cookbook, dictionary, paperback, hardcover, manual, atlas, bible, storybook
  document: report, contract, invoice, receipt, form, letter, memo, file, chart, printout, packing list, certificate, passport, bill,
    menu, map, note, badge, checklist, blueprint, calendar
  mail: letter, envelope, postcard, parcel
  recording: cd, dvd, record, cassette

  # Workshop, warehouse and garden
  tool: hand tool, power tool, measuring tool, garden tool
  hand tool: hammer, mallet, screwdriver, wrench, allen key, ratchet, pliers, wire cutter, wire stripper, saw, chisel, rasp, clamp, vise,
    crowbar, box cutter, awl, axe, hatchet, scraper, trowel, paintbrush, tape gun, staple gun, punch, cutter
  saw: hacksaw, handsaw, jigsaw, chainsaw, bandsaw
  power tool: drill, sander, grinder, jigsaw, chainsaw, circular saw, table saw, bandsaw, impact driver, nail gun, heat gun, glue gun,
    soldering iron, lathe, drill press, welder
  measuring tool: tape measure, ruler, caliper, micrometer, level, gauge, multimeter, protractor, yardstick
  garden tool: shovel, rake, hoe, trowel, pruner, hose, watering can, wheelbarrow
  fastener: screw, bolt, nut, hex nut, wing nut, nail, washer, rivet, anchor, zip tie, dowel
  hardware: fastener, hinge, bracket
  component: bracket, hinge, gear, bearing, shaft, spring, gasket, o ring, pulley, housing, flange, bushing, spacer, pipe, rod, axle, wheel, tire,
    rotor, piston, nozzle, filter, fuse, resistor, capacitor, diode, transistor, relay, sensor, connector, circuit board, battery, drill bit,
    blade, panel, frame, fixture, jig, workpiece, gearbox, casing, chain, pin, clip, plug, probe, tip
  material: plank, board, lumber, plywood, beam, tile, brick, cement, sandpaper, wire, rope, string, twine, paint, glue, solder, bubble wrap,
    shrink wrap, cardboard, paper, sand, soil, fertilizer, seed
  tape: duct tape, masking tape, packing tape, electrical tape
  lubricant: grease, motor oil, machine oil, wd40
  ppe: goggles, hard hat, safety vest, glove, mask, respirator, face shield, ear defenders, earplug, lab coat, gown
  equipment: pallet jack, hand truck, forklift, ladder, scale, instrument, crane, hoist, traffic cone

  # Clinic and lab
  medicine: pill, painkiller, antibiotic, antihistamine, insulin, vaccine, inhaler, cough syrup, eye drops, ointment, vitamin, antacid, epipen, lozenge
  painkiller: aspirin, ibuprofen, paracetamol, naproxen
  medical supply: bandage, band aid, gauze, dressing, syringe, needle, swab, catheter, iv bag, saline, tourniquet, splint, suture, scalpel, mask,
    first aid kit, tongue depressor, bedpan, antiseptic, lancet
  medical equipment: stethoscope, thermometer, blood pressure cuff, oximeter, otoscope, defibrillator, ventilator, oxygen tank, wheelchair, walker, crutch, cane
  sharps: needle, syringe, scalpel, lancet, blade
  glassware: beaker, flask, test tube, graduated cylinder, burette, petri dish, vial, funnel, glass, watch glass, cuvette
  flask: erlenmeyer flask
  labware: glassware, tube, pipette, pipette tip, microplate, slide, coverslip, dropper, tweezers, tube rack, mortar, pestle, crucible, stir bar,
    reservoir, well, column, ice bucket, weigh boat, stopper
  tube: test tube, eppendorf, microtube, falcon, cryovial
  instrument: microscope, centrifuge, incubator, autoclave, vortex mixer, thermocycler, spectrometer, spectrophotometer, plate reader, reader, hot plate,
    heat block, water bath, stirrer, bunsen burner, ph meter, scale, oscilloscope, power supply, sonicator, analyzer
  chemical: acid, solvent, reagent, buffer, solution, dye, bleach, enzyme, agar, agarose, gel, peroxide, ammonia, powder
  solvent: ethanol, methanol, isopropanol, acetone, thinner
  buffer: pbs
  sample: blood, urine, serum, plasma, culture, biopsy, pellet, dna, rna

# What things are known to be, where the world does not say.
features:
  sweet: candy, dessert, soda, juice, lemonade, energy drink, pastry, honey, jam, sugar, fruit, energy bar, milkshake, syrup, smoothie
  salty: chips, pretzel, popcorn, cracker, nut, jerky, fries, nacho, pickle, bacon
  spicy: jalapeno, chili, hot sauce, salsa, wasabi, curry, pepperoni, sriracha
  sour: lemon, lime, grapefruit, vinegar, pickle
  crunchy: chips, pretzel, cracker, nut, carrot, apple, celery
  healthy: produce, water, nut, salad, yogurt, energy bar, oatmeal, smoothie
  unhealthy: candy, soda, chips, dessert, fries, burger
  caffeinated: coffee, tea, cola, energy drink, dr pepper, mountain dew
  carbonated: soda, beer, seltzer, champagne, energy drink
  alcoholic: alcohol
  transparent: water, sprite, 7up, seltzer, tonic
  hydrating: water, sports drink
  refreshing: water, soda, juice, lemonade, iced tea, sports drink
  edible: food
  drinkable: drink
  perishable: dairy, meat, seafood, egg, leftovers, salad, berry, lettuce
  recyclable: can, tin, bottle, jar, newspaper, magazine, cardboard, carton, paper
  sharp: knife, scissors, box cutter, sharps, razor, saw, chisel, axe
  fragile: glass, glassware, vase, egg, mirror, light bulb
  soft: pillow, cushion, blanket, stuffed animal, sponge, towel
  electronic: electronics
  pullout: drawer
  dental: toothbrush, toothpaste, floss, mouthwash
  flammable: solvent, fuel, lighter
  # The usual colour, for a thing whose own is not known
  yellow: sun, banana, lemon, corn, mustard, rubber duck
  red: blood, fire, strawberry, tomato, cherry, raspberry, ketchup, coke
  blue: ocean, sky, sea, blueberry
  orange: carrot, pumpkin
  white: snow, milk
  black: coal
  brown: chocolate
  green: forest, grass, leaf, lime, cucumber, broccoli, lettuce, spinach, celery, pea, zucchini
  purple: eggplant, plum
  round: ball, orange, apple, plate, coin, cd

# What a thing is for, as in "something to write with".
uses:
  eat: produce, snack, meal, baked good, dessert, meat, cheese, yogurt, cereal, leftovers, egg, noodle
  snack: snack, fruit
  munch: snack
  nibble: snack
  drink: drink
  sip: drink
  quench: drink
  hydrate: water, sports drink
  wake: coffee, tea, energy drink, cola
  read: reading material, kindle, e reader
  write: writing tool
  sign: pen
  draw: pencil, crayon, marker, pen
  erase: eraser
  highlight: highlighter
  staple: stapler
  cut: knife, scissors, box cutter, saw, scalpel, cutter
  slice: knife
  chop: knife
  peel: peeler
  stir: spoon, whisk, stirrer
  flip: spatula
  clean: sponge, cloth, paper towel, wipe, mop, towel, napkin, scrub brush
  wipe: sponge, cloth, paper towel, wipe, towel, napkin, tissue
  soak: sponge, cloth, paper towel, towel
  mop: mop, sponge, paper towel
  scrub: sponge, scrub brush, scouring pad
  wash: soap, dish soap, detergent, sponge
  sweep: broom
  dust: duster, cloth
  dry: towel, paper towel, hair dryer
  disinfect: disinfectant, sanitizer, antiseptic
  blow: tissue, handkerchief
  measure: measuring tool
  weigh: scale
  gauge: thermometer
  hammer: hammer, mallet
  pound: hammer, mallet
  tighten: wrench, screwdriver, allen key, ratchet
  loosen: wrench, screwdriver, allen key, ratchet
  unscrew: screwdriver
  drill: drill
  sand: sandpaper, sander
  stick: glue, tape
  glue: glue
  tie: rope, string, twine, zip tie
  unlock: key, keycard
  charge: charger, power bank
  call: phone
  listen: headphones, radio, speaker
  photograph: camera
  light: flashlight, lantern, lamp, candle
  see: glasses, flashlight
  play: toy
  wear: clothing
  sit: chair, stool, cushion
  cover: blanket, lid
  warm: blanket, sweater, jacket, coat, hoodie, cardigan
  shelter: umbrella, raincoat
  water: watering can, hose
  brush: toothbrush, hairbrush
  comb: comb
  shave: razor
  pay: wallet, money, credit card
  bandage: bandage, band aid, gauze, first aid kit
  relieve: painkiller

# What people say of themselves when they want something with that use.
needs:
  drink: thirsty, parched, dehydrated, thirst
  eat: hungry, starving, peckish, famished, hunger
  wake: sleepy, drowsy, awake
  warm: cold, chilly, freezing, shivering
  relieve: headache, migraine, pain
  bandage: bleeding
  blow: nose, sneeze, sneezing, sniffles
  shelter: rain, raining
  clean: spill, mess
  charge: battery, die
  measure: length, width, distance
  gauge: temperature, fever
  staple: staple
  weigh: weigh

# Where a kind of thing is put away. Of the entries that fit a thing, the last counts.
homes:
  tool: toolbox, pegboard, tool rack, tool cabinet
  toy: toy box
  book: bookshelf, shelf
  clothing: wardrobe, dresser
  coat: coat rack, hook, wardrobe
  jacket: coat rack, hook, wardrobe
  shoe: shoe rack, wardrobe
  writing tool: pen holder, pencil case
  tableware: cabinet
  cookware: cabinet
  cutlery: drawer
  medicine: medicine cabinet
  snack: pantry, cabinet
  grain: pantry, cabinet
  vegetable: fridge
  condiment: fridge, pantry, cabinet
  dairy: fridge
  meat: fridge
  seafood: fridge
  egg: fridge
  juice: fridge
  leftovers: fridge
  frozen food: freezer
  trash: trash can
