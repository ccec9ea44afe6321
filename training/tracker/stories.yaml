# Model-written patterns for made-up robot tasks; stories.py fills them in.
#   (x|y) is a choice and *verb takes the voice's tense. A sentence with no * is used as it stands.
#   <a> <b> things, <h> the held thing, <c> <d> holders, <s> <t> places, <m> <n> stuff, <k> a tool,
#   <p> something made, <u> a person. `robot` stands for the hand of whoever does the step.
#   `was` gives where a new thing started. `does` gives where it ends: the first listed slot that was said.
#   `leaves` names a place that the next sentence may use without saying it; g is a second held thing.
words:
  thing: >-
    block, cube, ball, peg, ring, cylinder, gear, bolt, nut, washer, screw, screws, nails, bracket, hinge, spring, bearing, shaft, pulley, motor,
    battery, batteries, fuse, cable, plug, sensor, circuit board, resistor, chip, lens, filter, gasket, valve, pipe, hose, plank, dowel, tile, brick,
    parcel, package, envelope, letter, label, invoice, carton, barcode tag, book, folder, magazine, badge, key, keys, wallet, phone, tablet, charger,
    laptop, mouse, marker, pencil, eraser, stapler, coin, card, toy car, teddy bear, doll, dice, seedling, seeds, bulb, cutting, sapling, fern, orchid,
    cactus, tomato plant, basil, rose, weeds, leaves, stake, stone, apple, banana, lemon, orange, carrot, onion, garlic, egg, eggs, steak, fish, chicken,
    cheese, mushrooms, peppers, cookie, sandwich, tea bag, noodles, dough, slide, cover slip, sample, swab, pipette tip, stopper, cap, lid, magnet,
    electrode, pellet, specimen, syringe, bandage, pill, mask, gloves, goggles, shirt, sock, socks, jacket, shoe, towel, blanket, pillow, sheet, napkin,
    candle, picture frame, bar of soap, roll of tape, sheet of paper, piece of wood, slice of cake, bottle of water, can, soda can, light bulb, wheel,
    tire, panel, workpiece, part, housing, cover, handle, ribbon, button, bead, fabric, wire, rope, chain, hook, clip, cartridge, hard drive, remote,
    sponge, cloth, fork, spoon, chopsticks, dishes, laundry, clothes, trash, stir bar, rod, disc, plant, flowers, board, helmet, umbrella, medicine,
    passport, ticket, menu, receipt, clipboard, radio, lanyard, parcel, suitcase, coat, apron, wig, costume, prop, violin, speaker, camera, tripod, projector, poster,
    canvas, sculpture, necklace, watch, saddle, bridle, log, beam, slab, ingot, casting, drum, spool, reel, nozzle, piston, spark plug, brake pad, wiper, router, modem,
    catheter, splint, crutch, chart, x-ray, pillowcase, duvet, curtain, rug, pizza, pie, croissant, muffin, melon, cabbage, ham, lobster, anchor, paddle, net, tent, ladder
  tool: >-
    hammer, wrench, screwdriver, pliers, drill, saw, chisel, file, clamp, tape measure, level, mallet, allen key, soldering iron, multimeter, caliper,
    tweezers, forceps, pipette, scalpel, spatula, thermometer, funnel, tongs, whisk, ladle, knife, peeler, rolling pin, scissors, box cutter, scanner,
    tape gun, trowel, shovel, rake, shears, hoe, brush, broom, mop, rag, squeegee, glue gun, needle, ruler, torch, torque wrench, sander, probe,
    crowbar, jack, grinder, nail gun, stethoscope, comb, razor, iron, vacuum, pitchfork, axe, corkscrew, grater, label printer, gauge, spanner
  holder: >-
    box, bin, crate, tote, tray, basket, bag, bucket, carton, case, toolbox, pallet, cart, trolley, mailer, sack, bowl, plate, cup, mug, glass, jar, pot, pan,
    frying pan, saucepan, kettle, jug, bottle, colander, baking dish, blender, lunch box, beaker, flask, test tube, tube, vial, petri dish, cuvette,
    well plate, tube rack, graduated cylinder, ice bucket, flower pot, planter, seed tray, watering can, wheelbarrow, vase, hamper, backpack, container,
    mould, tin, pouch, cooler, dustpan, caddy, canister, barrel,
    wagon, dolly, cage, skip, tank, vat, keg, trough, tub, urn, teapot, pitcher, carafe, platter, wok, casserole, briefcase, satchel, trunk, hopper, well, reservoir
  place: >-
    table, desk, counter, shelf, top shelf, bottom shelf, bench, workbench, drawer, left drawer, cabinet, cupboard, closet, floor, sink, fridge, freezer, oven, stove,
    microwave, dishwasher, drying rack, cutting board, pantry, trash can, recycling bin, sofa, bed, chair, windowsill, washing machine, dryer, rack, pegboard, vise,
    lathe, jig, fixture, tool chest, conveyor, conveyor belt, loading dock, truck, van, locker, chute, scale, packing station, staging area, aisle, bay, slot, station,
    fume hood, centrifuge, incubator, autoclave, water bath, hot plate, balance, microscope, shaker, waste bin, thermocycler, greenhouse, shed, garden bed, hole,
    compost heap, lawn, patio, ground, trench, mat, stand, holder, printer, charger dock, kitchen, garage, hallway, office, storeroom, lab, doorstep, mailbox, kiln, press,
    lobby, ward, pharmacy, front desk, bedside table, wardrobe, attic, basement, porch, barn, coop, field, pen, studio, stage, easel, lectern, gallery, showcase, vault,
    checkout, stockroom, mezzanine, scaffold, roof, trailer, forklift, boot, deck, pier, grill, steamer, pass, booth, hook, peg, rail, ledge, server rack, room, gate
  stuff: >-
    water, oil, milk, flour, sugar, salt, rice, butter, cream, coffee, tea, juice, soup, sauce, vinegar, honey, yeast, oats, beans, pasta, ice, olive oil, stock,
    buffer, ethanol, acid, reagent, solution, saline, agar, dye, powder, supernatant, medium, distilled water, soil, compost, mulch, sand, gravel, fertilizer,
    potting mix, glue, paint, grease, solder, resin, varnish, cement, coolant, sawdust, detergent, bleach, soap, bubble wrap, foam, packing peanuts, wax, clay, ink
  made: >-
    batter, paste, mixture, dough, slurry, salad, smoothie, omelette, loaf, cake, frame, tower, bundle, kit, assembly, label, report, knot, gel, precipitate,
    suspension, mortar, lather, bouquet, wreath, pile, paper crane, receipt, syrup, brine, stool, necklace, bracket, patty, dressing
  person: >-
    user, operator, customer, nurse, technician, courier, chef, visitor, patient, worker, driver, foreman, guest, vet, waiter, porter, student, mechanic, manager, clerk
  name: >-
    sam, lena, omar, kate, hugo, nina, raj, chloe, ivan, zoe, kenji, amara, luis, greta, tom, farah, pete, ingrid, dr patel, mr olsen, ms reyes, jo, marek, aisha, ben
  number: 2, 3, 4, 6, 8, 10, 15, 20, 36, two, two, three, four, five, six, ten
  adjective: >-
    red, blue, green, yellow, black, white, orange, purple, grey, brown, red, blue, green, small, large, big, little, tall, long, empty, full, clean, dirty, wet, old,
    spare, broken, heavy, fragile, wooden, metal, plastic, steel, cardboard, glass, round, square, left, right, used, sterile, damaged, sealed, upper, m6, 10 mm,
    8 mm, 17 mm, 500 ml, short, thin, wide, lower, front, rear, new, striped, copper, brass, oak
  label: 1, 2, 3, 4, 7, 12, 42, 105, a, a, b, b, c, d, a1, b2, c7
  amount: (|some), (|some), (2|5|10|50|250) (ml|g|grams|litres|cups|drops|tablespoons) of, a (pinch|handful|little|drop|layer|scoop|splash) of

voices:
  - {say: "{}", weight: 42}
  - {say: "{} (carefully|slowly|again|now|for later|with both hands|with the left arm|as before|without rushing)", weight: 4}
  - {say: "(please|now|next,|then|first,|finally,|carefully|gently|slowly|robot,|don't forget to|make sure to|go and) {}", weight: 8}
  - {say: "(|||i|i|we|the robot|the robot|the arm|she|he|the operator|i just|then i) {}", tense: VBD, weight: 26}
  - {say: "(|||then |later )<u> {}", tense: VBD, weight: 8}
  - {say: "(i have|i've|the robot has|we have) {}", tense: VBN, weight: 2}
  - {say: "(the robot|the arm|the gripper|the worker) {}", tense: VBZ, weight: 3}
  - {say: "(|i am|the robot is) {}", tense: VBG, weight: 1}
  - say: "(don't|don't|do not|do not|never|please don't|i didn't|the robot did not|be careful not to|you must not|i could not|failed to|no need to|i forgot to|remember not to) {}"
    weight: 4
    happens: false
  - say: "(|i |<u> )(tried to|attempted to|was unable to|was about to|wanted to|did not manage to) {}(||, but it was (stuck|locked|too heavy|full)| but failed)"
    weight: 3
    happens: false
  - {say: "(avoid|stop before|wait without) {}", tense: VBG, weight: 0.7, happens: false}

patterns:
  - weight: 13
    say:
      - "(*pick up|*pick up|*pick up|*grab|*take|*lift|*get|*grasp|*fetch|*retrieve|*collect|*pick|*grip|*hold) <a>(|| from <s>| from <s>| off <s>| on <s>)"
      - "(*take|*remove|*pull|*lift|*get|*unload|*fish|*extract|*unhook|*pluck|*unscrew|*unplug|*detach|*harvest|*unpack|*withdraw) <a> (from|from|out of|off) (<s>|<c>)"
      - "(*pick up|*take|*grab) <a> (between|in front of) <b> and <k> on <s>"
      - "(*unstack|*lift|*take|*unclip|*unbolt|*separate|*peel) <a> (from|off) <b>"
      - "(*pick|*lift|*scoop) <a> up(| from <s>| with the gripper)"
      - "(*pick up|*grab|*take) <a> (next to|beside|behind|near|to the left of) <b>(| on <s>)"
      - "(*pick up|*grab|*lift|*grasp) (one end|a corner|the edge|the top) of <a>(| from <s>)"
      - "(*open <s> and *get|*go to <s> and *pick up|*reach into <s> and *grab|from <s>, *take) <a>"
      - "<a> (was|has been) (picked up|lifted|taken)(| from <s>)"
      - "(*borrow|*receive|*accept|*claim|*pocket|*snatch|*catch|*sign for|*check out|*gather|*walk off with|*come for|*take out|*get out) <a>(|| from <s>)"
      - "(*get|*take|*lift|*fetch) <a> (down from|out from|back from|back out of) <s>"
    was: {a: s c}
    does: {a: robot}
    leaves: {source: s}
  - weight: 25
    say: ["(*put|*set|*place|*hang) <h> back(||| where it was| again)", "(*put <h> back|*hang <h> up again|*return <h>|*replace <h>)"]
    does: {h: source}
  - weight: 40
    say: ["(*put <h> down|*set <h> down|*leave <h> there|*drop <h>|*release <h>|*put <h> there)"]
    does: {h: here}
  - weight: 30
    say: ["(*put|*place|*load|*slide|*pop|*throw) <a> (in|inside|in there)"]
    does: {a: here}
  - weight: 30
    say: ["(*put|*place|*load|*slide) <h> (in|inside)"]
    does: {h: here}
  - weight: 30
    say: ["(*add|*add|*stir in|*pour in|*mix in|*whisk in) <m>", "(*add|*put in|*drop in) <m>(| too| as well)"]
    does: {m: vessel}
    leaves: {vessel: vessel}
  - weight: 15
    say: ["(*add|*stir in) <m> and <n>"]
    does: {m: vessel, n: vessel}
  - weight: 10
    say: ["(*add|*drop in) <a>"]
    does: {a: vessel}
  - weight: 40
    say: ["(*put|*place|*drop|*set) (them|them|both|them both|everything) (in|on) (<s>|<c>)"]
    does: {h: c s, g: c s}
  - weight: 5
    say:
      - "(*pick up|*pick|*take|*grab|*get|*remove|*fetch) <a> (||from <t> |out of <d> )(and|and|and then|, then) (*put|*place|*set|*drop|*stack|*load) it (in|on|into|onto) (<s>|<c>|<b>)"
    was: {a: t d}
    does: {a: c s b}
  - weight: 4
    say: ["(*walk|*go|*drive|*move|*head) (to|over to|back to) <s>", "(*open|*open|*unlock and *open) <s>"]
    leaves: {here: s}
  - weight: 4
    say:
      - "(*pick up|*lift|*grab|*take) <c>(|| from <s>| with <b> in it)"
    was: {c: s, b: c}
    does: {c: robot}
  - weight: 1.5
    say: ["(*pick up|*grab|*take|*collect|*get) <a> and <b>(| from <s>)"]
    was: {a: s, b: s}
    does: {a: robot, b: robot}
  - weight: 26
    say:
      - "(*put|*put|*place|*place|*set|*drop|*leave|*lay|*rest|*position|*deposit) <h> (in|on|into|onto|inside|on top of) (<s>|<s>|<c>)"
      - "(*put|*set|*lay) <h> (down|back|away) (on|in) <s>"
      - "(*put|*place|*stack|*set|*balance) <h> (on|on top of|onto) <b>"
      - "(*put|*place|*set) <h> (on <s> (next to|beside|behind|to the right of) <b>|in <c> on <t>|(next to|beside) <b> on <s>)"
      - "(*insert|*load|*slide|*lower|*toss|*throw|*pack|*plant|*fit|*screw|*plug|*tuck|*release) <h> (into|in) (<s>|<c>)"
      - "(*hang|*mount|*store|*stow|*park|*install|*shelve|*stash|*lock|*drape|*stand|*pop|*dump) <h> (on|in) <s>"
      - "(<h> (slipped|fell|dropped|rolled) (|out of the gripper and landed |and ended up )(on|in) <s>|<h> (went|goes) (back |)(in|on|into) <s>)"
      - "(*return|*deliver|*transfer|*add) <h> to (<s>|<c>)"
      - "(*carry|*take|*bring) <h> to <s> and (*put it down|*set it down|*leave it there|*drop it)"
    does: {h: c s b}
  - weight: 5
    say: ["(*put <h> down|*set <h> down|*release <h>|*release <h>|*let <h> go|*let go of <h>|*drop <h>|*set <h> aside|*put <h> away|*open the gripper)"]
    does: {h: "?"}
  - weight: 16
    say:
      - "(*put|*put|*place|*place|*set|*drop|*lay|*stand|*arrange) <a> (in|on|into|onto|inside) (<s>|<c>)"
      - "(*move|*move|*transfer|*shift|*push|*slide|*drag|*roll|*send|*return|*deliver|*relocate|*carry|*wheel) <a> (|from <t> )(to|to|onto|into|over to|back to) (<s>|<s>|<c>)"
      - "(*move|*move|*lift|*shift) <a> (onto|on top of) <b>"
      - "(*return|*move|*put back|*restore) <a> to <s>"
      - "(*put|*place|*stack|*set) <a> (on|on top of) <b>"
      - "(*insert|*load|*lower|*toss|*throw|*pack|*plant|*sow|*bury|*press|*screw|*clamp|*seat|*repot|*transplant|*sweep|*sort|*file|*crack|*soak|*store|*discard) <a> (into|in) (<s>|<c>)"
      - "(*hang|*mount|*stick|*install|*fit|*spread|*unload|*thread) <a> (on|onto) (<s>|<b>)"
      - "(*attach|*fasten|*bolt|*tape|*glue|*add|*clip) <a> to (<b>|<c>)"
      - "(*put|*place|*set) <a> (on <s> (next to|beside|near) <b>|in <c> (next to|beside) <b>)"
      - "(*load|*fill|*cover) <c> with <a>"
      - "<a> (was|has been|is|got) (placed|put|loaded|moved|dropped|stored|left) (in|on|into|onto) (<s>|<c>)"
      - "<a> (fell|rolled|slid|goes|went|went back|dropped|landed|ended up|blew|toppled) (|from <t> )(into|onto|on|in) (<s>|<c>)"
      - "(*take|*bring|*haul|*tow|*drive|*ship|*lug|*run|*forklift|*roll|*push) <a> (|||up |down |out |over |across )(|from <t> )to <s>(||| and *leave it there)"
      - "(*lift|*hoist|*raise|*winch|*heave|*drape|*pin|*stash|*lock|*park|*hook|*tie|*shelve|*leave|*leave) <a> (onto|on|in|into|at|under) <s>"
    was: {a: t}
    does: {a: c s b}
  - weight: 4
    say:
      - "(*put|*place|*set|*load|*slide) <c> (in|on|into|onto) (<s>|<s>|<d>)"
      - "(*move|*push|*transfer|*carry|*return|*wheel|*pull|*tow) <c> (|with <b> in it |from <t> )to <s>"
    was: {c: t, b: c}
    does: {c: d s}
  - weight: 2.5
    say: ["(*put|*place|*pack|*load|*drop|*move) <a> and <b> (in|on|into|onto) (<s>|<c>)"]
    does: {a: c s, b: c s}
  - weight: 1.5
    say: ["*put <a> (in|on) <c> and <b> (in|on) <s>"]
    does: {a: c, b: s}
  - weight: 2
    say: ["(*put|*move|*place) <a> (into|onto) (<s>|<c>) and (*throw <b> away|*throw out <b>|*discard <b>|*get rid of <b>)"]
    does: {a: c s, b: "-"}
  - weight: 1.5
    say: ["(*put|*move|*place) <a> (into|onto) <s> and (*pick up|*take|*keep) <b>"]
    does: {a: s, b: robot}
  - weight: 4
    say:
      - "(*hand|*give|*pass|*lend|*deliver|*serve|*return|*toss|*issue|*sell|*bring) <a> (|||back |over )to <u>(||| in <s>| at <s>)"
      - "(*hand|*give|*pass|*lend|*bring|*serve) <u> <a>"
      - "(*leave <a> with <u>|*take <a> (|out |from <s> )and (*give|*hand|*pass) it to <u>)"
    does: {a: u}
  - weight: 5
    say: ["(*hand|*give|*pass|*deliver|*hand over|*lend) <h> (||back )to <u>(||| in <s>)", "(*leave <h> with <u>|*give <u> <h>)"]
    does: {h: u}
  - weight: 1.2
    say: ["(*take|*get|*receive|*borrow|*accept) <a> (|back )from <u>"]
    was: {a: u}
    does: {a: robot}
  - weight: 9
    say:
      - "(*pour|*pour|*put|*pipette|*scoop|*spoon|*dispense|*tip|*measure|*drain|*empty|*sift|*squeeze|*decant|*weigh|*ladle|*pump|*shovel|*aliquot|*inject|*siphon|*drip) <m> (||from <d> )(into|in) (<c>|<c>|<s>)"
      - "(*add|*add|*transfer) <m> (||from <d> )to <c>"
      - "(*fill|*top up|*line|*half-fill) <c> with <m>"
      - "(*spread|*sprinkle|*spray|*brush|*drizzle|*rub|*spill) <m> (on|over|onto) (<a>|<s>)"
      - "(*apply <m> to <a>|*coat <a> with <m>|*sprinkle <a> with <m>|*heat <m> in <c>)"
      - "<m> (was|is) (poured|added|pumped) into <c>"
    was: {m: d}
    does: {m: c s a}
    leaves: {vessel: c}
  - weight: 1.5
    say: ["(*pour|*put|*measure) <m> and <n> into <c>", "*add <m> and <n> to <c>"]
    does: {m: c, n: c}
  - weight: 2
    say:
      - "(*mix|*combine|*blend|*whisk) <m> (and|with) <n> (|in <c> )(to make|into|to form) <p>"
    does: {m: "-", n: "-", p: c}
  - weight: 1.5
    say: ["(*make|*build|*prepare|*print|*assemble|*bake|*form) <p>(| on <s>| in <c>)", "<p> (forms|was made|appeared) in <c>"]
    does: {p: c s}
  - weight: 2
    say: ["(*eat|*throw away|*throw out|*dispose of|*burn|*shred|*destroy|*use up|*incinerate|*smash|*dissolve) <a>", "*throw <a> (away|out)", "<a> (shattered|burned up|was eaten|was destroyed|dissolved)"]
    does: {a: "-"}
  - weight: 0.7
    say: ["(*drink|*use up|*boil off|*evaporate) <m>", "<m> (evaporates|evaporated|burns off)"]
    does: {m: "-"}
  - weight: 7
    say:
      - "(*walk|*go|*drive|*move|*navigate|*head|*turn|*roll|*come back|*return) (to|past|toward|around|over to|away from) (<s>|<s>|<c>)"
      - "(*look at|*face|*point at|*approach|*find|*locate|*inspect|*check|*photograph|*search for|*reach for|*move the gripper above|*stand by) (<a>|<c>|<s>)"
      - "(*open|*close|*shut|*lock|*unlock|*turn on|*switch off|*start|*stop|*wipe|*clean|*clear|*preheat|*dust) <s>"
      - "(*switch|*turn|*power) (<s>|<k>) (on|off)(||| again| and *open the (lid|door))"
      - "(*close|*open|*shut) the (lid|door) and (*switch|*turn) <s> (on|off)"
      - "(*extend|*retract|*lower|*tilt|*rotate|*move) (the|your|my) (arm|gripper|wrist|head|torso|base)(|| to home| above <s>| toward <c>)"
      - "(*ask for|*ask about|*wait for|*look for|*talk about|*order) <a>"
      - "<a> (was not|wasn't|was never|is not|must not be) (moved to|put in|placed on|taken from|left on) (<s>|<c>)"
      - "(you will need <a>|where is <a>?|<a> (looks fine|is broken|is ready|is too heavy))"
      - "(*pull|*push|*press|*flip|*turn) the (lever|switch|knob|button|pedal|trigger)"
      - "(*wait|*pause|*rest) (for 5 minutes|a moment|ten seconds|by <s>|until <m> is ready)"
      - "(*turn left|*turn around|*back up|*take a step forward|*raise the arm|*move to the home position|*take a break|*take a photo of <a>|*take a look at <c>)"
  - weight: 9
    say:
      - "(*wipe|*scan|*label|*turn|*bend|*calibrate|*oil|*sharpen|*mark|*straighten|*unfold|*squeeze|*iron|*season|*fry|*read|*sign|*adjust|*drill a hole in|*tighten|*loosen|*rotate|*flip|*fold|*press|*polish|*sand|*paint|*water|*prune|*rinse|*dry|*test|*measure|*count|*shake|*tap|*touch|*weigh|*trim|*peel) <a>(||| with <k>| carefully| twice)"
      - "(*open|*close|*seal|*shake|*stir|*swirl|*label|*cap|*tape|*scan|*heat|*vortex|*wash) <c>(|| with <k>| for 30 seconds)"
      - "(*stir|*heat|*mix|*check|*taste|*cool|*knead|*smooth) <m>(| with <k>| gently| for two minutes| until smooth)"
      - "(*use <k> to (tighten|measure|check|clean|adjust) <a>|*turn <a> over|*fold <a> in half|*make <a> (flat|straight|round)|*leave <a> (alone|where it is)|*let <a> (dry|cool|rest)|*compare <a> with <b>)"
  - weight: 9
    say:
      - "(*inspect|*wipe|*scan|*rotate|*shake|*rinse|*dry|*tilt|*raise|*check|*turn on|*label|*examine) <h>"
      - "(*carry|*carry|*bring|*take) <h> (to|toward|across to|past) <s>"
      - "(*hold <h> (over|above|near|under) <c>|*keep holding <h>|*show <h> to <u>|*walk to <s> with <h>)"
      - "(*tighten|*tap|*wipe|*measure|*scan|*clean|*stir) <b> with <h>"
      - "*use <h> (on|to clean|to tighten|to open|to check) <b>"
  - weight: 6
    say:
      - "(*put|*place|*dip|*lower) <h> (in|into) (<s>|<c>)(, *wait a minute,|| for a moment) (and|then|and then) (*take it out|*remove it|*pick it up|*lift it out)(|| again)"
      - "*open <s>, *put <h> inside, *close it, *wait, then *take it (back |)out"
      - "(*heat|*cool|*wash|*rinse|*dry) <h> in <s>(|| and *remove it)"
      - "(|*turn around and |*turn left and )(*carry|*bring|*take) <h> (|back |over )to <s>(|| next to <t>| with <b> on it| on your left)"
  - weight: 5
    say:
      - "*open <s>(| door)(,| and) (*put|*place) <h> inside(|, then *close the door| and *shut it)"
      - "(*lean|*prop|*stand|*leave) <h> (against|under|by|at) <s>"
    does: {h: s}
  - weight: 1.5
    say: ["*open <s>(| door)(,| and) (*remove|*grab|*take) <a>(|, then *close the door| and *close the door)"]
    was: {a: s}
    does: {a: robot}
  - weight: 4
    say:
      - "(*chop|*dice|*grate|*saw|*cut|*mash|*crimp|*score|*deburr|*knead|*roll out|*smooth) <a>(|| finely| with <k>| and <b>| to length)"
      - "(*wash|*peel|*trim|*sand|*clean) and (*dry|*chop|*polish|*inspect|*oil) <a>(||, and *rinse <b>)"
      - "(*fry|*bake|*simmer|*rub|*brush|*mix) <a> (until golden|until tender|until it is dry|over low heat|on both sides|at high speed)"
      - "(*stir|*shake|*taste|*wait), (*toss|*rest|*check) and (*serve|*repeat|*stop)"
      - "(*prepare|*get ready) for (shipping|painting|baking|cleaning|testing)"
      - "*move to the (left|right) (side|end) of <s>(|| in the corner of the room| with <a> on it)"
  - weight: 2.5
    say: ["(*pour|*empty|*tip) <m> (from|out of) <h> into <d>"]
    was: {m: h}
    does: {m: d}
  - weight: 5
    say:
      - "<a> (is|was|sits|is lying|is kept|is still|stands|hangs|is sitting|is waiting|is parked|is stored) (on|in|in|at|under) (<s>|<c>)"
      - "(there is <a>|i see <a>) (on|in) (<s>|<c>)"
      - "(*find|*look at|*inspect|*walk to|*check|*notice) <a> (on|in) <s>"
      - "(<c>|<s>) (holds|contains|has) <a>"
    was: {a: s c}
  # Verbs that the lexicon lacks, where the network's reading stands alone.
  - weight: 5
    say: ["(*nestle|*perch|*wedge|*cram|*lodge|*dock|*berth|*strap|*plunk|*bury|*sink|*anchor|*bank|*log|*garage|*bag|*peg|*prop) <a> (in|on|in|at) (<s>|<c>)"]
    does: {a: c s}
  - weight: 4
    say: ["(*ease|*prise|*pry|*wrest|*salvage|*rescue|*recover|*unearth|*confiscate|*reclaim|*nab|*swipe|*unpin|*unstrap|*tease|*winkle) <a> (from|out of|off) (<s>|<c>)"]
    was: {a: s c}
    does: {a: robot}
  - weight: 4
    say: ["(*admire|*audit|*sniff|*dent|*scratch|*sketch|*film|*describe|*mention|*price|*sample|*stroke|*guard|*service|*reset|*reboot|*rename|*appraise|*x-ray|*engrave) <a>(||| in <s>| with <k>)"]
