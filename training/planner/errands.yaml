# Model-written trades and patterns for tasks whose things only the world can place.
# In a pattern, {x} and {y} are things, {t} is a tool, {p} is a place and {in_p} is "in the bin" or "on the cart".
# A step is "take x", "put x p", or its own words.
trades:
  - things: torque wrench, socket set, brake pad, oil filter, spark plug, fan belt, tyre gauge, jack handle, wheel nut, wiper blade, hose clamp, fuse box cover, coolant jug, work lamp, jumper cable, air filter, drain pan, dipstick, hubcap, grease gun
    closing: tool chest, parts cabinet, locker, boot, glove box
    hollow: parts bin, scrap bin, drip tray, crate, bucket
    flat: workbench, trolley, lift, pegboard, tyre rack, service desk
  - things: pipette, tip box, culture flask, cryovial, agar plate, buffer bottle, stir bar, cuvette, tube rack, pH probe, weigh boat, slide box, ethanol bottle, gel comb, sample tube, burette, spatula, lab notebook, timer, enzyme stock
    closing: freezer, incubator, centrifuge, autoclave, acid cabinet, fridge
    hollow: ice bucket, water bath, sharps bin, fume hood, sink
    flat: wet bench, shaker, balance, drying rack, reagent shelf, cart
  - things: saline bag, blood pressure cuff, gauze pack, pillow, bedpan, oxygen mask, chart, thermometer, syringe, water jug, blanket, crutch, specimen cup, glove box, meal tray, gown, splint, stethoscope, dressing kit, pill organiser
    closing: drug cabinet, linen closet, supply cupboard, bedside drawer, warmer
    hollow: laundry hamper, waste bin, basin, supply basket
    flat: nurses' station, bed, crash cart, windowsill, wheelchair, overbed table
  - things: parcel, tape gun, label roll, barcode scanner, stretch wrap, box cutter, packing slip, return, mailer, strapping reel, hard hat, clipboard, pallet jack key, foam insert, carton, drum, spare battery, hi-vis vest, sample pack, manifest
    closing: cage, van, shipping container, charging cabinet, office locker
    hollow: tote, gaylord, reject bin, chute, returns bin
    flat: pallet, conveyor, packing station, dock, mezzanine, rack, scale
  - things: stock pot, ladle, chef's knife, butter, flour sack, whisk, sheet pan, lemon, cream, pepper mill, colander, tongs, apron, dough, salmon fillet, parsley, sauce bottle, ramekin, rolling pin, egg tray
    closing: walk-in, oven, dishwasher, pantry, proofer, fridge
    hollow: sink, bus tub, compost bin, mixing bowl, hotel pan
    flat: pass, prep table, stove, speed rack, counter, cutting board
  - things: stapler, toner cartridge, laptop, badge, whiteboard marker, contract, HDMI cable, mug, headset, envelope, projector remote, folder, water bottle, sticky notes, hole punch, keyboard, invoice, umbrella, key card, tablet
    closing: filing cabinet, safe, stationery cupboard, desk drawer, locker
    hollow: in-tray, recycling bin, mailbox, shredder, meeting room
    flat: reception desk, printer, sofa, conference table, bookshelf, standing desk
  - things: trowel, seed packet, watering can, pruning shears, seedling, twine, hose nozzle, fertiliser, plant label, dibber, bulb, rake, kneeling pad, sprayer, clay pot, egg basket, feed scoop, halter, milk churn, hoe
    closing: shed, cold frame, seed cabinet, coop, trailer
    hollow: wheelbarrow, compost heap, trough, greenhouse, barn, trug
    flat: potting bench, raised bed, porch, hay bale, fence post, tractor seat
  - things: circuit board, soldering iron, multimeter, resistor reel, heat sink, ribbon cable, tweezers, flux pen, power supply, probe, stencil, enclosure, antenna, stepper motor, connector, logic analyser, wrist strap, fan, lens, battery pack
    closing: dry cabinet, reflow oven, component drawer, test chamber, flight case
    hollow: ESD bin, rework box, kit tray, scrap box
    flat: assembly bench, test fixture, microscope stage, feeder, ESD mat, shelf
  - things: bath towel, shampoo, room key, duvet cover, ice bucket, hair dryer, suitcase, wine glass, menu, slippers, iron, coat hanger, soap, toilet roll, kettle, newspaper, vase, bathrobe, tea caddy, remote
    closing: minibar, wardrobe, linen cupboard, room safe, lift
    hollow: laundry bag, bathtub, lost property box, bin, lobby
    flat: housekeeping cart, nightstand, front desk, luggage rack, armchair, vanity
  - things: chisel, mallet, clamp, sanding block, dowel, tape measure, router bit, glue bottle, hinge, try square, plank, drill, spirit level, paint tin, brush, wood screw, hand plane, veneer, dust mask, saw blade
    closing: tool cabinet, site box, paint locker, drawer, truck
    hollow: offcut bin, skip, tool bag, nail pouch, tub
    flat: sawhorse, table saw, scaffold, lumber rack, lathe, bench
  - things: cereal box, price tag, milk carton, shopping basket, receipt roll, shoe box, gift card, scarf, mannequin arm, banana, tin of beans, wine bottle, cash bag, sign, hanger, magazine, loaf, yoghurt, light bulb, jigsaw
    closing: chiller, till, display case, stockroom, deep freeze
    hollow: trolley, bargain bin, fitting room, carrier bag, dump bin
    flat: checkout, end cap, aisle, window display, top shelf, service counter
  - things: reading glasses, phone, car keys, medicine, teddy bear, charger, library book, hairbrush, dog lead, wallet, sock, cushion, apple, scissors, torch, candle, photo album, sponge, teapot, walking stick
    closing: dresser, kitchen drawer, microwave, washing machine, cupboard, toy chest
    hollow: laundry basket, handbag, fruit bowl, hallway, bathroom, trash can
    flat: coffee table, couch, mantelpiece, piano, stairs, dining table, rug
  - things: billet, end mill, caliper, gear blank, casting, collet, die, shaft, bushing, gauge block, chuck key, flange, welding torch, deburring tool, coolant hose, bracket, drawing, bearing, fixture plate, ingot
    closing: mill, tool crib, furnace, parts washer, gauge cabinet
    hollow: chip bin, quench tank, finished goods bin, hopper, cell
    flat: surface plate, infeed, outfeed, vise, inspection table, press, station
  - things: tripod, microphone, football, violin, paint palette, globe, exam paper, whistle, climbing rope, tent peg, life jacket, camera lens, memory card, chess set, yoga mat, dumbbell, atlas, racket, drumstick, easel
    closing: equipment locker, trophy cabinet, instrument case, camera bag, store room
    hollow: ball cart, kit bag, cubby, gym, book drop
    flat: podium, bleachers, teacher's desk, music stand, hook, ledge
people: Alice, Omar, Priya, Chen, Marta, Joe, Sam, Ingrid
looks: red, blue, green, yellow, black, white, small, large, spare, old, new, steel

tasks:
  - weight: 20
    goals: ["put the {x} {in_p}", "move the {x} to the {p}", "take the {x} to the {p}", "the {x} goes {in_p}", "{x} to the {p}", "{x} {in_p}, please",
            "can you get the {x} over to the {p}", "i need the {x} {in_p}", "return the {x} to the {p}", "load the {x} {in_p}", "stow the {x} {in_p}",
            "we're about to start, so set the {x} {in_p}", "the {x} belongs {in_p}", "run the {x} down to the {p}", "restock the {p} with the {x}",
            "find the {x} and leave it {in_p}", "get the {p} ready with the {x}", "pop the {x} {in_p} when you get a second"]
    steps: [take x, put x p]
  - weight: 12
    goals: ["bring me the {x}", "fetch the {x}", "i need the {x}", "hand me the {x}", "could you get me the {x}", "pass the {x}", "{x}, please",
            "where's the {x}? bring it here", "i can't do this without the {x}", "grab me a {x}", "go and find my {x}", "my hands are full, get the {x} for me"]
    steps: [take x, "hand the {x} to me"]
  - weight: 6
    goals: ["give the {x} to {who}", "bring {who} the {x}", "{who} needs the {x}", "{who} is asking for a {x}", "deliver the {x} to {who}", "get the {x} to {who}"]
    steps: [take x, "hand the {x} to {who}"]
  - weight: 8
    goals: ["put the {x} and the {y} {in_p}", "move the {x} to the {p}, then the {y}", "collect the {x} and the {y} {in_p}", "pack the {x} and {y} {in_p}",
            "before the {y}, take the {x} to the {p}"]
    steps: [take x, put x p, take y, put y p]
  - weight: 9
    goals: ["use the {t} to {work} the {x}", "{work} the {x} with the {t}", "{work} the {x} using the {t}", "the {x} needs work, use the {t}",
            "get the {t} and {work} the {x}"]
    steps: [take t, "{work} the {x} with the {t}"]
  - weight: 3
    goals: ["{work} the {p} with the {t}", "use the {t} on the {p}"]
    steps: [take t, "{work} the {p} with the {t}"]
  - weight: 3
    goals: ["throw away the {x}", "the {x} is broken, bin it", "get rid of the {x}", "dispose of the {x}"]
    steps: [take x, "throw the {x} away"]
  - weight: 3
    goals: ["wash the {x}", "the {x} is dirty", "rinse the {x} off"]
    steps: [take x, "wash the {x}"]
  - weight: 3
    goals: ["pick up the {x}", "find the {x}", "hold the {x}", "get the {x} out"]
    steps: [take x]
  - weight: 5
    # The goal names only the place, and nothing else lies there.
    goals: ["move what is {in_q} to the {p}", "put whatever is {in_q} {in_p}", "clear the {q} and put it all {in_p}", "take the thing {in_q} to the {p}"]
    steps: [take x, put x p]
works: wipe, clean, check, measure, tighten, cut, fix, mark, label, dry, adjust, polish, test, seal
takes: [pick up, pick up, pick up, pick up, take, grab]
walks: [go to, go to, walk to, move to]
