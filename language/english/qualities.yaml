# Words that describe things.
qualities:
  colour: red, orange, yellow, green, blue, purple, pink, brown, black, white, gray, cyan, magenta, gold, silver, beige, tan,
    teal, turquoise, navy, maroon, olive, lime green, violet, indigo, crimson, scarlet, azure, lavender, bronze, ivory, rose,
    burgundy, khaki, amber, lilac, aqua, transparent, multicolored
  size: tiny, small, medium, large, huge, tall, short, long, wide, narrow, thick, thin, deep, shallow, heavy, lightweight
  position: left, right, middle, top, bottom, front, back, near, far, inner, outer, north, south, east, west, corner
  material: wood, metal, plastic, glass, paper, cardboard, ceramic, steel, rubber, leather, cotton, wool, fabric, stone,
    marble, copper, brass, aluminum, foam, wicker, granite, silicone
  shape: round, square, rectangular, triangular, oval, flat, cylindrical, hexagonal, curved, striped, dotted, checkered, plain,
    plaid, floral, patterned
  condition: new, old, fresh, ripe, rotten, spare, crumpled, crushed, torn, expired, stale, shiny, dark, pale, bright, rusty,
    leftover, visible, chipped, cracked, soft, hard, cloudy, ready, finished, allergic

# An attribute: the words that say that it holds, then those that say that it does not.
states:
  open: ["open, opened, ajar, uncapped", "closed, shut, unopened, capped"]
  "on": ["on, running, heating, playing, blaring, dripping, lit, powered, active", "off, stopped, unlit, inactive"]
  clean: ["clean, cleaned, washed, rinsed, wiped, unused", "dirty, soiled, unwashed, used, stained, filthy, greasy, dusty, muddy"]
  locked: [locked, unlocked]
  sealed: [sealed, unsealed]
  covered: [covered, uncovered]
  full: ["full, filled", "empty, emptied"]
  hot: ["hot, heated, warm, warmed, microwaved", "cold, cool, cooled, chilled, refrigerated"]
  cooked: ["cooked, boiled, fried, baked", "raw, uncooked"]
  frozen: [frozen, "thawed, defrosted"]
  wet: ["wet, damp, soaked", "dry, dried"]
  sliced: ["sliced, cut, chopped, diced", "whole, uncut"]
  broken: ["broken, damaged, faulty, defective", "intact, undamaged, working"]
  folded: [folded, unfolded]
  wrapped: [wrapped, unwrapped]
  tight: ["tight, tightened", "loose, loosened"]
  clamped: [clamped, unclamped]
  attached: [attached, detached]
  connected: [connected, disconnected]
  plugged: [plugged, unplugged]
  charged: [charged, "uncharged, dead"]
  labelled: ["labelled, labeled", "unlabelled, unlabeled"]
  sterile: ["sterile, sterilized, sterilised", contaminated]

synonyms:
  - gray, grey, grayish, greyish
  - gold, golden
  - red, reddish
  - blue, bluish
  - green, greenish
  - transparent, clear, see through, colorless, colourless
  - multicolored, multicoloured, colorful, colourful, rainbow
  - colour, color, colored, coloured, hue
  - large, big
  - small, little, wee, mini, miniature
  - tiny, teeny, teensy
  - huge, massive, gigantic, jumbo, giant, enormous, extra large
  - medium, mid sized, medium sized, midsize
  - middle, center, centre, central, mid
  - top, upper, high, uppermost
  - bottom, lower, low
  - back, rear
  - left, left hand
  - right, right hand
  - near, close, nearby
  - far, distant, faraway
  - wood, wooden, timber
  - metal, metallic
  - steel, stainless steel, stainless
  - aluminum, aluminium
  - ceramic, porcelain, china
  - wool, woollen, woolen
  - round, circular, spherical
  - dotted, spotted, polka dot
  - striped, stripy, stripe
  - rotten, spoiled, spoilt, moldy, mouldy
  - caffeinated, caffeine
  - decaf, decaffeinated
  - sweet, sugary, sweetened
  - salty, savory, savoury, salted
  - carbonated, fizzy, sparkling, bubbly
  - fragile, breakable, delicate
  - healthy, nutritious, wholesome
  - electronic, electric, electrical

alike:
  - purple, violet, lavender, lilac, indigo
  - brown, tan, bronze
  - beige, tan, khaki, ivory
  - gray, silver
  - yellow, gold, amber
  - cyan, teal, turquoise, aqua
  - blue, navy, azure
  - red, crimson, scarlet, maroon, burgundy
  - pink, rose, magenta
  - green, lime green, olive
  - small, tiny
  - small, short
  - large, huge
  - large, tall
  - large, long
  - metal, steel
  - metal, aluminum
  - metal, copper
  - metal, brass
  - near, front
  - far, back

opposites:
  - large, small
  - tall, short
  - long, short
  - wide, narrow
  - thick, thin
  - deep, shallow
  - heavy, lightweight
  - left, right
  - top, bottom
  - front, back
  - near, far
  - inner, outer
  - north, south
  - east, west
  - up, down
  - in, out
  - new, old
  - fresh, rotten
  - fresh, stale
  - soft, hard
  - dark, pale
  - cloudy, transparent
  - forward, backward
  - clockwise, counterclockwise
  - clockwise, anticlockwise
  - caffeinated, decaf
