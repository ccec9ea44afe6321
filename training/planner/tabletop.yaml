# Model-written patterns for a fixed arm's tasks. In a pattern, {x} {y} {z} are things, {p} {q} are places
# and {in_p} is "in the bowl" or "on the tray". A step "take x", "take x p" or "put x p" is worded by `take` or `put`.
things: >-
  block, block, block, block, block, block, cube, cube, cube, ball, ball, cup, mug, can, bottle, sponge, marker, pen, pencil, apple,
  banana, orange, lemon, lime, pear, peach, plum, carrot, cucumber, onion, pepper, strawberry, mango, avocado, mushroom, corn, donut,
  cookie, muffin, sandwich, bagel, egg, spoon, fork, knife, whisk, peeler, spatula, lid, napkin, towel, cloth, sock, glove, hat, shoe,
  scarf, belt, wallet, phone, charger, cable, battery, mouse, keyboard, camera, flashlight, calculator, stapler, eraser, ruler, notebook,
  envelope, card, coin, key, ring, watch, comb, brush, toothbrush, razor, candle, vase, doll, teddy bear, rubber duck, toy car, dinosaur,
  dice, domino, marble, puzzle piece, lego brick, tennis ball, golf ball, screwdriver, wrench, hammer, pliers, scissors, drill, bolt, nut,
  screw, washer, gear, bearing, spring, bracket, hinge, clamp, peg, pin, rod, pipe, valve, gasket, magnet, sensor, motor, circuit board,
  fuse, connector, tape measure, roll of tape, glue stick, paint brush, test tube, vial, beaker, flask, pipette, syringe, petri dish,
  slide, funnel, cap, cork, jar, tin, carton, parcel, packet, pouch, soda can, water bottle, juice box, cereal box, tea bag, coffee pod,
  cylinder, cone, prism, sphere, disc, star, triangle, tile, brick, stone, shell, leaf, flower, pine cone, feather, umbrella, book,
  magazine, remote, headphones, sunglasses, light bulb, padlock, whistle, bell, trophy, harmonica, thimble, button, spool, crayon, chalk,
  sharpener, compass, thermometer, bandage, pill bottle, lipstick, soap, tissue, straw, chopstick, teapot, grater, pineapple, kiwi,
  radish, zucchini, broccoli, garlic, walnut, croissant, pretzel, sausage, cheese, chocolate bar, widget, workpiece, part, sample, toy
kinds:
  fruit: apple, banana, orange, lemon, pear, peach, plum, mango, strawberry, pineapple, kiwi
  vegetable: carrot, cucumber, onion, pepper, corn, radish, zucchini, broccoli, potato, eggplant
  food: donut, cookie, muffin, sandwich, bagel, sausage, pizza, hot dog, apple, carrot
  toy: teddy bear, rubber duck, toy car, doll, dinosaur, stuffed animal, ball
  tool: screwdriver, wrench, hammer, drill, knife, brush, saw
  utensil: spoon, fork, knife, whisk, spatula, ladle
  drink: soda can, water bottle, juice box, cup of coffee
looks: >-
  red, red, blue, blue, green, green, yellow, yellow, orange, purple, pink, black, white, gray, brown, silver, small, large, big, wooden,
  metal, plastic, round, long, striped, empty, left, right, small red, big blue, dark green
containers: >-
  bowl, bowl, bowl, box, box, bin, bin, basket, basket, cup, pot, pan, bucket, crate, tote, bag, jar, container, toolbox, tub, rack,
  holder, trash can, drawer, sink, carton, case, slot, dish, organizer
surfaces: >-
  plate, plate, plate, tray, tray, tray, shelf, shelf, mat, table, cutting board, towel, coaster, scale, conveyor, pallet, stand,
  platform, saucer, napkin, book, board, pad, bench, fixture
tables: table, table, table, table, table, table, table, counter, desk, workbench, shelf, floor, tray, bench

take:
  - pick up the {thing} from the {source}
  - pick up the {thing} from the {source}
  - pick up the {thing} from the {source}
  - pick up the {thing}
  - pick up the {thing}
  - pick up the {thing}
  - grasp the {thing}
  - grab the {thing}
  - take the {thing} from the {source}
put:
  - put the {thing} {target}
  - put the {thing} {target}
  - put the {thing} {target}
  - put the {thing} {target}
  - place the {thing} {target}
  - place the {thing} {target}
  - set the {thing} {target}

tasks:
  - weight: 24
    goals:
      - put the {x} {in_p}
      - put the {x} {in_p}
      - put a {x} {in_p}
      - place the {x} {in_p}
      - move the {x} to the {p}
      - pick up the {x} and put it {in_p}
      - pick up the {x} and place it {in_p}
      - pick the {x} and place it in {p}
      - pick {x} and put it {in_p}
      - put {x} {in_p}
      - transfer the {x} to the {p}
      - drop the {x} {in_p}
      - the {x} goes {in_p}
    steps: [take x, put x p]
  - weight: 7
    goals: ["move the {x} from the {q} to the {p}", "take the {x} from the {q} and put it {in_p}", "transfer the {x} from the {q} to the {p}"]
    steps: [take x q, put x p]
  - weight: 7
    goals: ["stack the {x} on the {y}", "stack {x} on {y}", "put the {x} on top of the {y}", "place the {x} on the {y}"]
    steps: [take x, "put the {x} on the {y}"]
  - weight: 2
    goals: ["put the {x} next to the {y}", "move the {x} beside the {y}"]
    steps: [take x, "put the {x} next to the {y}"]
  - weight: 14
    goals: ["put the {x} and the {y} {in_p}", "move the {x} and the {y} to the {p}", "place the {x} and {y} {in_p}"]
    steps: [take x, put x p, take y, put y p]
  - weight: 8
    goals: ["put the {x} {in_p} and the {y} {in_q}", "move the {x} to the {p} and the {y} to the {q}", "put the {x} {in_p}, then put the {y} {in_q}"]
    steps: [take x, put x p, take y, put y q]
  - weight: 4
    goals: ["put the {x}, the {y} and the {z} {in_p}", "collect the {x}, {y} and {z} {in_p}"]
    steps: [take x, put x p, take y, put y p, take z, put z p]
  - weight: 2
    goals: ["stack the {x} on the {y} and the {z} on top", "build a tower of the {y}, the {x} and the {z}"]
    steps: [take x, "put the {x} on the {y}", take z, "put the {z} on the {x}"]
  - weight: 2
    goals: ["put the {x} in the drawer", "put the {x} into the cabinet drawer", "move the {x} to the drawer"]
    steps: [take x, "put the {x} in the drawer"]
  - weight: 2
    goals: ["sort the {x} into the {p} and the {y} into the {q}", "the {x} goes {in_p} and the {y} goes {in_q}"]
    steps: [take x, put x p, take y, put y q]
  - weight: 2
    goals: ["put the {x} {in_p} and move the {p} to the {q}", "put the {p} with the {x} {in_q}"]
    steps: [take x, put x p, take p, put p q]
  - weight: 1
    goals: ["open the {p} and take out the {x}", "get the {x} out of the closed {p}"]
    steps: ["open the {p}", take x p]
  - weight: 1
    goals: ["insert the {x} into the {p}", "load the {x} into the {p}"]
    steps: [take x, "insert the {x} into the {p}"]
  - weight: 2
    goals: ["open the drawer, put the {x} in it and close it", "store the {x} in the drawer and close it"]
    steps: [open the drawer, take x, "put the {x} in the drawer", close the drawer]
  - weight: 2
    goals: ["take the {x} out of the {q}", "remove the {x} from the {q}"]
    steps: [take x q, "put the {x} on the table"]
  - weight: 2
    goals: ["pick up the {x}", "lift the {x}", "grab the {x}"]
    steps: [take x]
  - weight: 1
    goals: ["hand me the {x}", "give the {x} to the person", "pass the {x}"]
    steps: [take x, "hand the {x} to the person"]
  - weight: 1
    goals: ["wipe the {p} with the sponge", "wipe the {p}"]
    steps: [pick up the sponge, "wipe the {p} with the sponge", put the sponge on the table]
  - weight: 1
    goals: ["pour the {x} into the {p}", "empty the {x} into the {p}"]
    steps: [take x, "pour the {x} into the {p}", "put the {x} on the table"]
  - weight: 1
    goals: ["fold the {x}", "fold the {x} in half"]
    steps: ["grasp one edge of the {x}", "fold the {x} in half"]
  - weight: 1
    goals: ["push the {x} to the {p}", "slide the {x} towards the {p}"]
    steps: ["move the gripper behind the {x}", "push the {x} to the {p}"]
  # Only the camera tells what is there.
  - weight: 22
    seen: true
    goals:
      - put the object {in_p}
      - put the item {in_p}
      - move the thing on the {table} to the {p}
      - put whatever is on the {table} {in_p}
      - pick up the object and place it {in_p}
      - take what is on the {table} to the {p}
      - put something {in_p}
      - put it {in_p}
      - clear the {table} into the {p}
      - put the item from the {table} {in_p}
      - bring the object on the {table} to the {p}
      - put the tool {in_p}
    steps: [take x, put x p]
  - weight: 14
    seen: true
    goals:
      - clear the {table}
      - tidy up the {table}
      - clean up
      - put away the item on the {table}
      - put away what is on the {table}
      - throw away the thing on the {table}
      - put the object away
      - remove the object from the {table}
    steps: [take x, put x p]
  - weight: 8
    seen: true
    goals: ["pick up the object", "pick up what you see", "fetch the item from the {table}", "bring me what is on the {table}", "get the thing on the {table}"]
    steps: [take x]
  - weight: 14
    seen: true
    by_kind: true
    goals: ["put the {kind} {in_p}", "move the {kind} to the {p}", "pick up the {kind} and place it {in_p}", "put a {kind} {in_p}"]
    steps: [take x, put x p]

# Captions as BLIP writes them of a robot's table: with more than the thing in them, or with nothing to take.
crowded:
  - a robot is sitting on a {table} with a {x}
  - a robot arm is on a {table} with a {x} and a {p}
  - a {table} with a {p} and a {x} on it
  - a {x} is next to a {p} on a {table}
  - a toy kitchen with a stove and a {x}
  - a sink with a {x} in it
  - a person is standing near a {table} with a {x}
empty:
  - a robot is sitting on a {table}
  - a robot arm is on a {table} in a room
  - a close up of a machine on a {table}
  - a kitchen counter with a sink and a robot
  - a room with a {table} and a chair
  - a blurry picture of a wall
  - a black and white photo of a dark room
  - a man standing in front of a {table}

approaches:
  - walk to the {table}
  - go to the {table}
  - turn around and walk to the {table}
  - turn left and go to the {table}
  - look at the {table}
  - move the arm over the {table}
  - open the gripper
