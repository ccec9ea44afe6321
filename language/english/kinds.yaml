# Each kind of thing, and what belongs to it. A name of several words is also whatever its last words are.
kinds:
  # Those that the grammar itself leans on
  person: man, woman, child, boy, girl, baby, adult, guy, lady, gentleman, human, user, mother, father, grandmother,
    grandfather, son, daughter, brother, sister, wife, husband, friend, guest, visitor, customer, client, colleague, coworker,
    neighbor, neighbour, boss, manager, supervisor, operator, worker, technician, engineer, mechanic, driver, courier, cashier,
    paramedic, medic, apprentice, gardener, librarian, decorator, trainee, carer,
    clerk, receptionist, waiter, waitress, chef, barista, nurse, doctor, surgeon, patient, pharmacist, teacher, student,
    scientist, researcher, assistant, inspector, owner, host, resident, caregiver, foreman, packer, picker, guard, toddler,
    teenager, uncle, aunt, cousin, partner, roommate, flatmate, tenant, shopper, passenger, secretary, intern, professor,
    baker, butcher, welder, electrician, plumber, carpenter, machinist, janitor, therapist, dentist, midwife, porter, orderly,
    chemist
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
  enclosed appliance: microwave, oven, dishwasher, washing machine, dryer, centrifuge, autoclave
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
    remainder, content, kind, type, sort, unit, item, container, parcel, tub, cup, glass, mug, bowl, plate, aliquot, volume, ear, spool, reel, coil,
    ream, bundle, bale, skein, hank, wad, slab, sheaf, punnet
  packaging: can, tin, bottle, bag, box, jar, carton, pack, packet, pouch, sachet, sack, tube, shaker, dispenser,
    canister, pitcher, case, vial, drum, spray, pot
  substance: food, drink, liquid, toiletry, medicine, chemical, cleaning product, tissue, toilet paper, paper towel, napkin, wipe,
    paint, glue, tape, ink, lubricant, sand, soil, fertilizer, seed, match, sample, foil, sandpaper, wire, rope, string, gauze

  # Furniture and fittings
  furniture: table, seat, bed, shelf, cabinet, wardrobe, dresser, drawer, counter, desk, workbench, bench, nightstand, tv stand,
    sideboard, vanity, kitchen island, island, rack, stand, crib, locker, mantel, windowsill, pantry, hutch, console, ledge,
    pegboard, podium, pedestal, platform, stretcher, cart, pallet, conveyor, cubby, chest, safe, mattress, headboard, playpen,
    easel, racking, stillage, lectern, credenza, buffet, bar stool, hammock
  table: dining table, coffee table, side table, kitchen table, tabletop
  seat: chair, sofa, stool, ottoman, bench, bean bag
  chair: armchair, recliner, highchair, wheelchair, rocker
  stool: barstool
  shelf: bookshelf
  bed: bunk, futon
  rack: coat rack, dish rack, shoe rack, towel rack, tube rack, wine rack, spice rack
  cabinet: filing cabinet, medicine cabinet
  fitting: sink, bathtub, shower, toilet, faucet, door, window, gate, hatch, curtain, blind, shutter, mirror, fireplace,
    radiator, outlet, hook, rail, drain, vent, valve, whiteboard, blackboard, mailbox, rug, mat, doormat, towel holder,
    fume hood, hood, urinal, shower head, towel rail, coat hook, air vent, intercom, doorbell, noticeboard
  control: switch, light switch, button, knob, dial, lever, handle, pedal, slider, thermostat
  container: packaging, box, bin, basket, bowl, bucket, tray, crate, tote, caddy, chest, trunk, holder, organizer, tupperware,
    cooler, vase, pot, pan, cup, mug, glass, flask, beaker, thermos, suitcase, briefcase, flowerpot, watering can, drawer,
    receptacle, hopper, tank, parcel, envelope, soap dish, ashtray, pen holder, pencil case, piggy bank, cage, decanter, tureen,
    mailer, dewar, cryobox, desiccator, pannier, urn, trough, tub, file tray, wallet case
  box: toolbox, toy box, shoebox, lunchbox, breadbox, cardboard box, tissue box
  bag: backpack, handbag, duffel, satchel, shopping bag, tote bag
  basket: hamper
  bin: trash can, recycling bin, compost bin, sharps bin, dumpster, biohazard bin, scrap bin, diaper pail
  bottle: spray bottle, water bottle, wash bottle
  trash: wrapper, peel, core, rind, crumb, scrap, eggshell, shell, crust, debris, sawdust, shaving, offcut, cigarette butt,
    lint, bone, tea leaf, coffee ground, pit, husk, apple core, used tissue, stub, litter bag
  food scrap: peel, core, rind, crust, eggshell, bone, coffee ground, husk

  # Appliances and electronics
  device: electronics, appliance, light, washing machine, dryer, vacuum cleaner, air conditioner, heater, fan, humidifier,
    dehumidifier, air purifier, iron, hair dryer, sewing machine, treadmill, power tool, instrument, conveyor, pump, compressor,
    generator, motor, vending machine, water cooler, cash register, alarm, kiln, faucet, boiler, sprinkler, lawn mower,
    forklift, diffuser, straightener, shaver, curling iron, laminator, nebulizer, sandblaster, extractor, purifier,
    smoke detector, thermostat, robot vacuum, steamer, charging pad, headlight, smartboard, ring light, baby monitor, router,
    turntable
  appliance: kitchen appliance, washing machine, dryer, vacuum cleaner, air conditioner, heater, fan, humidifier, iron,
    hair dryer, tv
  fridge: walk in cooler, minibar
  kitchen appliance: fridge, freezer, stove, burner, oven, microwave, dishwasher, toaster, kettle, coffee machine, blender,
    mixer, food processor, rice cooker, slow cooker, air fryer, fryer, grill, juicer, waffle maker, garbage disposal,
    percolator, coffee grinder, pressure cooker, bread maker, ice maker, range hood, sandwich press, hot plate
  electronics: tv, remote, phone, computer, tablet, ipad, kindle, e reader, monitor, keyboard, mouse, headphones, speaker,
    radio, stereo, camera, webcam, microphone, game controller, game console, flash drive, hard drive, charger, power bank,
    cable, router, modem, printer, scanner, photocopier, projector, calculator, smartwatch, cd player, dvd player,
    record player, shredder, walkie talkie, drone, power strip, extension cord, adapter, server, alarm clock, earpiece,
    smart speaker, fitness tracker, memory card, ssd, trackpad, docking hub, video game, headset, soundbar, set top box, pager,
    gps, dongle, network switch, smartboard, baby monitor
  computer: laptop, desktop
  light: lamp, light bulb, led, flashlight, lantern, chandelier, spotlight, nightlight, floodlight, sconce
  lamp: desk lamp, floor lamp, table lamp
  clock: alarm clock, timer, stopwatch

  # The kitchen
  kitchenware: dish, utensil, cookware, cutting board, colander, grater, funnel, measuring cup, oven mitt, placemat, coaster,
    tupperware, salt shaker, pepper shaker, plastic wrap, foil, straw, kettle, lid, tureen, decanter, trivet, salad spinner,
    pot lid, garlic press, pizza cutter, zester, kitchen timer, apron
  dish: tableware
  tableware: plate, bowl, cup, mug, glass, saucer, platter, pitcher, teapot, ramekin, dish, tureen, gravy boat, egg cup,
    sugar bowl, butter dish, serving dish
  drinkware: cup, mug, glass, thermos, tankard, flute glass
  cup: teacup
  glass: wine glass, goblet
  cookware: pot, pan, wok, baking tray, casserole, dutch oven, baking dish, muffin tin, griddle, bakeware, moka pot,
    roasting tin, steamer basket, pressure cooker
  bakeware: baking tray, baking dish, muffin tin, cake tin, loaf pan, pie dish
  pan: frying pan
  utensil: cutlery, spatula, ladle, whisk, tongs, peeler, can opener, bottle opener, corkscrew, rolling pin, masher, scoop,
    measuring spoon, skewer, zester, garlic press, pizza cutter, grater, slotted spoon
  cutlery: fork, knife, spoon, chopstick
  spoon: teaspoon, tablespoon
  knife: butter knife, cleaver, penknife

  # Food and drink
  food: produce, meat, seafood, dairy, baked good, snack, dessert, meal, condiment, spice, grain, egg, tofu, bean, lentil,
    flour, sugar, yeast, dough, batter, leftovers, frozen food, canned food, ingredient, peanut butter, jam, honey, baking soda,
    chickpea, tempeh, edamame, vanilla, cornstarch, coffee bean, tea bag, sweetener, nutella, marmalade, stock cube, seed mix,
    frosting, ground meat, gelatin, breadcrumb, stuffing, coleslaw
  groceries: food, drink
  produce: fruit, vegetable, herb
  fruit: apple, banana, pear, peach, plum, apricot, nectarine, cherry, grape, berry, citrus, melon, mango, pineapple, papaya,
    kiwi, fig, pomegranate, coconut, avocado, guava, lychee, persimmon, date, raisin, dragon fruit, passion fruit, pomelo,
    quince, plantain, prune, starfruit, mulberry, gooseberry, currant, rhubarb
  citrus: orange, lemon, lime, grapefruit, tangerine, pomelo, kumquat
  berry: strawberry, blueberry, raspberry, blackberry, cranberry
  melon: watermelon, cantaloupe, honeydew
  vegetable: carrot, potato, sweet potato, tomato, onion, scallion, garlic, lettuce, cabbage, spinach, kale, broccoli,
    cauliflower, cucumber, zucchini, eggplant, bell pepper, chili, jalapeno, celery, corn, pea, green bean, asparagus, mushroom,
    pumpkin, squash, radish, turnip, beet, leek, artichoke, parsnip, yam, okra, ginger, brussels sprout, bok choy, pickle,
    olive, leafy green, root vegetable, shallot, fennel, edamame, endive, kohlrabi, sprout, gherkin
  leafy green: lettuce, spinach, kale, cabbage, arugula, chard, watercress, bok choy
  root vegetable: carrot, potato, sweet potato, beet, turnip, parsnip, radish, rutabaga, yam
  herb: basil, parsley, cilantro, mint, thyme, rosemary, oregano, dill, sage, chive, basil plant, mint plant, lavender plant,
    tarragon, bay leaf
  meat: beef, steak, pork, bacon, ham, sausage, chicken, turkey, lamb, salami, pepperoni, meatball, drumstick, spam, hot dog,
    patty, poultry, prosciutto, veal, venison, rib, chorizo, brisket, pastrami, nugget
  poultry: chicken, turkey, drumstick, chicken wing
  seafood: fish, shrimp, crab, lobster, mussel, oyster, clam, scallop, squid, octopus
  fish: salmon, tuna, cod, sardine, trout, anchovy, tilapia, halibut, mackerel, haddock, herring
  dairy: milk, cheese, butter, yogurt, cream, ice cream, margarine, kefir, custard, creamer, buttermilk, ghee
  cheese: cheddar, mozzarella, parmesan, brie, feta, gouda, gruyere, ricotta, camembert
  baked good: bread, pastry, cake, cookie, pie
  bread: baguette, bagel, bun, toast, tortilla, pita, sourdough, loaf, naan, crumpet, ciabatta, flatbread, brioche, focaccia,
    bread roll
  pastry: croissant, muffin, donut, scone, danish, tart, cinnamon roll, eclair, strudel, pain au chocolat, churro
  cake: cupcake, cheesecake, brownie
  snack: chips, pretzel, popcorn, cracker, cookie, energy bar, candy, nut, trail mix, jerky, rice cake, nacho, muffin, donut,
    fruit snack, wafer, rice cracker, granola, dried fruit, crisp bread
  chips: pringles, doritos, lays, cheetos
  energy bar: rxbar, clif bar
  cracker: cheez it
  cookie: oreo, gingerbread, macaron, biscotti, shortbread
  nut: peanut, almond, cashew, walnut, pistachio, hazelnut, pecan, chestnut, macadamia
  candy: chocolate, lollipop, gum, gummy, gummy bear, jelly bean, toffee, marshmallow, snickers, kitkat, twix, skittles, fudge,
    caramel, licorice, candy cane, truffle, m and m, bonbon, candy bar, cotton candy, gumdrop, mint candy
  dessert: cake, pie, ice cream, pudding, cookie, ice pop, jello, donut, tart, mousse, tiramisu, custard, sundae, trifle,
    sorbet, gelato
  meal: sandwich, burger, pizza, salad, soup, stew, curry, sushi, taco, burrito, fries, omelette, pancake, waffle, lasagna,
    dumpling, hot dog, breakfast, lunch, dinner, ravioli, ramen, quiche, kebab, risotto, paella, falafel, nigiri, sub,
    panini, casserole dish
  grain: rice, pasta, noodle, cereal, oatmeal, quinoa, couscous
  pasta: spaghetti, macaroni, penne
  cereal: cornflakes, granola, muesli, cheerios
  condiment: ketchup, mustard, mayonnaise, sauce, relish, vinegar, salsa, syrup, oil, salad dressing, hot sauce, soy sauce,
    wasabi, hummus, gravy, pesto, chutney, tahini, guacamole, horseradish, sriracha, tabasco
  spice: salt, pepper, cinnamon, paprika, cumin, turmeric, nutmeg, chili powder, seasoning, clove, cardamom, saffron,
    curry powder, peppercorn, cayenne
  junk food: chips, candy, fries, burger, pizza, donut, cookie
  canned food: canned soup, canned tuna, canned bean, spam
  seasoning: spice
  frozen food: ice cream, ice pop, ice, ice cube, sorbet, gelato, ice pack
  drink: water, soda, juice, milk, coffee, tea, alcohol, energy drink, sports drink, lemonade, smoothie, milkshake, cocoa,
    hot chocolate, kombucha, seltzer, cordial, squash drink, ice tea, mineral water, lassi, eggnog
  soda: cola, sprite, 7up, fanta, dr pepper, mountain dew, root beer, ginger ale, tonic
  cola: coke, pepsi
  coffee: espresso, latte, cappuccino, americano, mocha, cold brew
  tea: chai, matcha, iced tea, green tea
  energy drink: red bull, monster
  sports drink: gatorade, powerade
  alcohol: beer, wine, whiskey, whisky, vodka, rum, gin, cider, tequila, cocktail, sake, brandy, sherry, liqueur, bourbon,
    scotch
  wine: champagne, prosecco, merlot
  beer: lager, ale, stout, pilsner
  liquid: drink, oil, vinegar, sauce, soup, broth, syrup, solvent, solution, buffer, reagent, acid, bleach, dye, blood, serum,
    saline, supernatant, medium, media, coolant, fuel, fluid, lubricant, motor oil, gasoline, antifreeze, brake fluid, ink,
    paint, shampoo

  # Around the home
  cleaning supply: cleaning product, sponge, cloth, mop, broom, dustpan, duster, scrub brush, toilet brush, squeegee, plunger,
    paper towel, wipe, spray bottle, scouring pad, vacuum cleaner, air freshener, lint roller, rubber glove, trash bag,
    feather duster, steel wool, dish brush
  cleaning product: soap, dish soap, detergent, bleach, cleaner, cleanser, disinfectant, sanitizer, polish, fabric softener, windex, degreaser
  toiletry: soap, shampoo, conditioner, body wash, shower gel, toothbrush, toothpaste, floss, mouthwash, deodorant, razor,
    shaving cream, lotion, sunscreen, comb, hairbrush, cotton swab, cotton ball, cosmetic, nail clipper, loofah, hand cream,
    tampon, contact lens, hair gel, hairspray, aftershave, face wash, nail file, shaver, bath bomb, cotton wool, lip gloss,
    hand wash
  cosmetic: makeup, lipstick, mascara, nail polish, perfume, eyeliner, lip balm
  makeup: lipstick, mascara, eyeliner, foundation, blush
  brush: hairbrush, toothbrush, paintbrush
  linen: towel, bedding, tablecloth, napkin
  bedding: sheet, bedsheet, blanket, pillow, pillowcase, bolster, bedspread, throw blanket, sleeping bag
  towel: hand towel, bath towel, dish towel
  laundry: clothing, towel, bedsheet, pillowcase
  clothing: shirt, pants, shorts, skirt, dress, sweater, sweatshirt, hoodie, cardigan, coat, jacket, vest, suit, sock,
    underwear, bra, pajamas, robe, scarf, hat, glove, mitten, tie, apron, uniform, swimsuit, gown, scrubs, overalls, leggings,
    tights, tank top, outerwear, bib, nightgown, onesie, stocking, boxers, briefs, bikini, tracksuit, poncho, shawl, bandana,
    coveralls, waistcoat, turtleneck, camisole, jumpsuit, kimono, legwarmer
  outerwear: coat, jacket, parka, poncho, anorak
  shirt: t shirt, blouse, polo, jersey
  pants: jeans, sweatpants
  coat: raincoat, overcoat, parka, lab coat
  jacket: blazer, windbreaker
  robe: bathrobe
  hat: cap, beanie, beret, fedora
  shoe: sneaker, boot, sandal, slipper, loafer, flip flop, heel, clog, rain boot, moccasin, stiletto, cleat
  accessory: jewelry, watch, belt, glasses, sunglasses, handbag, umbrella, hair tie, wallet, bow tie, headband, hair clip,
    lanyard, scarf, hat, hairpin, fanny pack, bangle
  glasses: reading glasses
  jewelry: ring, necklace, bracelet, earring, brooch, pendant, jewel, cufflink, anklet, locket, bangle, gem
  valuable: jewelry, watch, wallet, money, credit card, passport
  money: cash, coin, banknote
  card: credit card, business card, postcard, keycard, playing card
  decoration: vase, candle, candle holder, statue, picture, picture frame, painting, poster, ornament, trophy, wreath, balloon,
    globe, ribbon, bow, garland, tinsel, bauble, room decor, snow globe, bunting, incense, lantern, christmas tree
  plant: flower, cactus, fern, succulent, bonsai, seedling, tree, bush, shrub, orchid, aloe, bamboo, ivy, palm, sapling
  flower: tulip, daisy, lily, orchid, sunflower, rose
  household item: key, clock, cushion, hanger, clothespin, lighter, match, battery, diaper, pacifier, leash, ironing board,
    mouse pad, gift, bouquet, rock, stone, pebble, brick, cap, cork, magnet, ticket, stroller, fire extinguisher, sign, label,
    sticker, thread, yarn, thimble, sewing kit, collar, tent, compass, binoculars, tripod, hearing aid, dentures, paperweight,
    doorstop, padlock, hot water bottle, fly swatter, fire hydrant, parking meter, clothes horse, washing line, lampshade,
    doorknob, matchbox, lanyard, coin purse, bookend
  timepiece: clock, watch, smartwatch, hourglass
  toy: stuffed animal, doll, action figure, lego, block, ball, puzzle, game, yo yo, rubber duck, rubik cube, kite, frisbee,
    rattle, spinning top, slinky, play doh, puppet, marble, die, domino, dollhouse, train set, water gun, dinosaur, race car,
    toy car, building block, fidget spinner, pinwheel, squeaky toy, nerf gun, bubble wand, stacking ring, chew toy
  stuffed animal: teddy bear
  doll: barbie
  game: board game, chess, monopoly, jenga, playing card
  sports equipment: ball, racket, bat, dumbbell, kettlebell, barbell, yoga mat, skateboard, jump rope, golf club, hockey stick,
    paddle, skate, ski, snowboard, surfboard, shuttlecock, dart, puck, pool cue, resistance band, foam roller, baseball glove,
    shin guard, fishing rod, frisbee, free weight, medicine ball, boxing glove, hula hoop
  free weight: dumbbell, kettlebell, barbell, weight plate
  ball: football, basketball, baseball, volleyball, softball, soccer ball, tennis ball, golf ball
  musical instrument: guitar, piano, violin, flute, trumpet, ukulele, harmonica, xylophone, tambourine, saxophone, cello,
    clarinet, banjo, maraca, bongo, recorder, glockenspiel, accordion, trombone, harp, oboe, castanet, kazoo, cymbal
  vehicle: car, truck, bus, van, train, airplane, helicopter, boat, tractor, bicycle, motorcycle, scooter, ambulance, forklift,
    digger, bulldozer, excavator, rocket, submarine, taxi, jeep, wagon, tricycle
  truck: fire truck
  animal: pet, bear, teddy bear, elephant, lion, tiger, giraffe, zebra, monkey, horse, cow, pig, sheep, duck, frog, bee,
    dinosaur, panda, penguin, fox, wolf, deer, owl, shark, whale, dolphin, snake, lizard, hippo, rhino, crocodile, goat, llama,
    unicorn, dragon, koala, kangaroo, squirrel, butterfly, ladybug, spider
  pet: dog, cat, puppy, kitten, rabbit, bunny, hamster, bird, parrot, goldfish, turtle
  shape: block, ball, cylinder, cone, pyramid, prism, star, heart, triangle, square, circle, hexagon, pentagon, diamond, moon,
    crescent, ring, peg, arrow, rectangle, octagon, cuboid, torus, arch

  # Office
  stationery: writing tool, eraser, ruler, stapler, staple, paper clip, binder clip, scissors, tape, glue stick, sticky note,
    notebook, paper, envelope, folder, binder, clipboard, thumbtack, rubber band, hole punch, sharpener, stamp, toner, ink,
    protractor, diary, planner, letter opener, correction fluid, index card, pencil case, calculator, glue, notepaper,
    staple remover, set square, label maker, paper cutter, bookmark
  art supply: crayon, paintbrush, paint, palette, sketchbook, chalk, pastel, colored pencil, canvas, easel, glitter, clay,
    charcoal, watercolor, stencil
  writing tool: pen, pencil, marker, highlighter, crayon, chalk
  reading material: book, magazine, newspaper, comic, brochure, catalog, journal, leaflet, flyer
  book: novel, textbook, cookbook, dictionary, paperback, hardcover, manual, atlas, bible, storybook, hardback, diary,
    encyclopedia, biography, guidebook, comic book
  document: report, contract, invoice, receipt, form, letter, memo, file, chart, printout, packing list, certificate, passport,
    bill, menu, map, note, badge, checklist, blueprint, calendar, manifest, spreadsheet, agenda, resume, permit, logbook,
    delivery note, purchase order
  mail: letter, envelope, postcard, parcel
  recording: cd, dvd, record, cassette

  # Workshop, warehouse and garden
  tool: hand tool, power tool, measuring tool, garden tool
  cutting tool: knife, scissors, saw, box cutter, wire cutter, scalpel, axe, chisel, pruner
  hand tool: hammer, mallet, screwdriver, wrench, allen key, ratchet, pliers, wire cutter, wire stripper, saw, chisel, rasp,
    clamp, vise, crowbar, box cutter, awl, axe, hatchet, scraper, trowel, paintbrush, tape gun, staple gun, punch, cutter,
    socket wrench, torque wrench, hand plane, crimper, tin snip, caulking gun, putty knife, scriber, tap wrench, pry bar,
    adjustable wrench, socket set, pipe wrench, rivet gun, spokeshave, stud finder, wire brush, hand drill, caliper, micrometer,
    tape measure, level
  saw: hacksaw, handsaw, jigsaw, chainsaw, bandsaw
  power tool: drill, sander, grinder, jigsaw, chainsaw, circular saw, table saw, bandsaw, impact driver, nail gun, heat gun, glue gun,
    soldering iron, lathe, drill press, welder
  measuring tool: tape measure, ruler, caliper, micrometer, level, gauge, multimeter, protractor, yardstick, oscilloscope,
    scale, thermometer, voltmeter
  garden tool: shovel, rake, hoe, trowel, pruner, hose, watering can, wheelbarrow, sprinkler, lawn mower, hedge trimmer, dibber,
    garden fork
  fastener: screw, bolt, nut, hex nut, wing nut, nail, washer, rivet, anchor, zip tie, dowel, stud, circlip, cotter pin, staple,
    tack nail, grommet, hose clamp
  hardware: fastener, hinge, bracket
  component: bracket, hinge, gear, bearing, shaft, spring, gasket, o ring, pulley, housing, flange, bushing, spacer, pipe, rod,
    axle, wheel, tire, rotor, piston, nozzle, filter, fuse, resistor, capacitor, diode, transistor, relay, sensor, connector,
    circuit board, battery, drill bit, blade, panel, frame, fixture, jig, workpiece, gearbox, casing, chain, pin, clip, plug,
    probe, tip, shim, coupling, sprocket, cam, tubing, electronic component, servo, encoder, terminal, manifold, bearing cap,
    impeller
  electronic component: resistor, capacitor, diode, transistor, inductor, microchip, circuit board, breadboard, arduino,
    raspberry pi, heatsink, motherboard, gpu, relay, fuse, led
  material: plank, board, lumber, plywood, beam, tile, brick, cement, sandpaper, wire, rope, string, twine, paint, glue, solder,
    bubble wrap, shrink wrap, cardboard, paper, sand, soil, fertilizer, seed, flux, stretch wrap, strapping, packing peanut,
    insulation, drywall, sheet metal, resin, caulk
  tape: duct tape, masking tape, packing tape, electrical tape
  lubricant: grease, motor oil, machine oil, wd40
  ppe: goggles, hard hat, safety vest, glove, mask, respirator, face shield, ear defenders, earplug, lab coat, gown,
    safety boot, harness, apron, hairnet, knee pad, visor, welding mask
  equipment: pallet jack, hand truck, forklift, ladder, scale, instrument, crane, hoist, traffic cone, jack, jumper cable, tarp,
    generator, wheelbarrow
  sewing supply: thread, needle, thimble, pin, pincushion, zipper, bobbin, spool, yarn, button, ribbon
  baby item: diaper, pacifier, baby bottle, baby wipe, bib, rattle, teether, onesie, sippy cup
  pet supply: leash, collar, dog food, cat food, chew toy, litter box, dog bowl

  # Clinic and lab
  medicine: pill, painkiller, antibiotic, antihistamine, insulin, vaccine, inhaler, cough syrup, eye drops, ointment, vitamin,
    antacid, epipen, lozenge, insulin pen, cough drop, laxative, steroid, suppository, nasal spray, antiseptic cream
  car part: tire, spark plug, oil filter, air filter, brake pad, wiper, windshield, headlight, muffler, alternator, hubcap,
    bumper
  painkiller: aspirin, ibuprofen, paracetamol, naproxen
  medical supply: bandage, band aid, gauze, dressing, syringe, needle, swab, catheter, iv bag, saline, tourniquet, splint,
    suture, scalpel, mask, first aid kit, tongue depressor, bedpan, antiseptic, lancet, cannula, ampoule, blister pack, sling,
    brace, compress, cotton wool, kidney dish, sample cup, alcohol wipe, medical tape, ice pack, oxygen mask
  medical equipment: stethoscope, thermometer, blood pressure cuff, oximeter, otoscope, defibrillator, ventilator, oxygen tank,
    wheelchair, walker, crutch, cane, iv pole, nebulizer, glucometer, ecg machine, infusion pump, ultrasound, hoist, call button
  sharps: needle, syringe, scalpel, lancet, blade
  glassware: beaker, flask, test tube, graduated cylinder, burette, petri dish, vial, funnel, glass, watch glass, cuvette
  flask: erlenmeyer flask
  labware: glassware, tube, pipette, pipette tip, microplate, slide, coverslip, dropper, tweezers, tube rack, mortar, pestle,
    crucible, stir bar, reservoir, well, column, ice bucket, weigh boat, stopper, parafilm, condenser, dewar, cryobox,
    desiccator, retort stand, tip box, pcr plate, wash bottle, filter paper
  tube: test tube, eppendorf, microtube, falcon, cryovial
  instrument: microscope, centrifuge, incubator, autoclave, vortex mixer, thermocycler, spectrometer, spectrophotometer,
    plate reader, reader, hot plate, heat block, water bath, stirrer, bunsen burner, ph meter, scale, oscilloscope,
    power supply, sonicator, analyzer, glovebox, biosafety cabinet, orbital shaker, chromatograph, homogenizer,
    rotary evaporator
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
  electronic: electronics, device
  bitter: coffee, grapefruit
  citrusy: citrus
  juicy: fruit
  wearable: clothing, shoe, accessory
  hygiene: toiletry
  personal: toiletry, wallet, key, phone, glasses, watch
  cooking: cookware, utensil
  eating: cutlery
  breakfast: cereal, oatmeal, egg, toast, bagel, pancake, waffle, croissant, muffin, yogurt
  vegetarian: produce, grain, dairy, baked good, tofu, nut, salad
  pullout: drawer
  dental: toothbrush, toothpaste, floss, mouthwash
  flammable: solvent, fuel, lighter
  # The usual colour, for a thing whose own is not known
  yellow: sun, banana, lemon, corn, mustard, rubber duck, cheese, butter, pineapple
  red: blood, fire, strawberry, tomato, cherry, raspberry, ketchup, coke, radish, red pepper
  blue: ocean, sky, sea, blueberry
  orange: carrot, pumpkin
  white: snow, milk, egg, cauliflower, rice
  black: coal
  brown: chocolate, potato, coffee, bread
  green: forest, grass, leaf, lime, cucumber, broccoli, lettuce, spinach, celery, pea, zucchini, kale, cabbage, asparagus,
    green bean, avocado, frog
  purple: eggplant, plum, grape, beet
  round: ball, orange, apple, plate, coin, cd
  compostable: food scrap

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
  cook: cookware
  fry: pan, wok
  boil: pot, kettle
  open: can opener, bottle opener, corkscrew, key, box cutter
  carry: bag, basket, tray, tote
  screw: screwdriver
  saw: saw
  dig: shovel, trowel
  paint: paintbrush
  color: crayon, marker
  type: keyboard, laptop
  change: remote
  tell: timepiece
  shade: umbrella, sunglasses, hat
  tape: tape
  fasten: fastener, clamp, tape
  scan: scanner
  grate: grater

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
  see: dark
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
  document: filing cabinet
  spice: spice rack, pantry, cabinet
  wine: wine rack
  fruit: fruit bowl
  umbrella: umbrella stand
  key: key hook, key bowl
  tableware: cabinet
  cookware: cabinet
  cutlery: drawer
  jewelry: jewelry box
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
