# The high-level actions of ALFRED (Shridhar et al. 2020, MIT), with its names, values and argument order.
# Names and hints follow how the train split speaks. Where a name is shared, the earlier value wins a tie.
version: 1
lists:
  furniture:
    countertop: [counter, counter top]
    diningtable: [dining table, table, kitchen table, white table, round table, island]
    sinkbasin: [sink, sink basin, basin]
    fridge: [fridge, refrigerator, freezer, shelf of the fridge, shelf in the fridge, shelf of the refrigerator,
             shelf in the refrigerator]
    microwave: [microwave, microwave oven, oven]
    sidetable:
      names: [side table, table, end table, night stand, nightstand, night table, bedside table, bed table, black table,
              small table, stand]
      hints: [toilet paper, cloth, rag, candle, soap, spray, phone]
    coffeetable:
      names: [coffee table, table, center table, living room table]
      hints: [remote, keys, newspaper, watch, vase, statue, tissue, couch, sofa]
    desk:
      names: [desk, table]
      hints: [clock, book, phone, pencil, cd]
    cabinet: [cabinet, cupboard]
    garbagecan: [trash can, garbage can, bin, trash, garbage, trashcan, waste basket, wastebasket, can]
    shelf: [shelf, shelves, shelving unit, shelf rack, bookshelf, bookcase]
    toilet: [toilet, toilet tank, toilet lid, toilet tank lid, tank]
    dresser: [dresser, tv stand, tv set, television stand, chest of drawers, bureau]
    drawer: [drawer]
    sofa: [sofa, couch]
    armchair: [armchair, chair, arm chair, recliner]
    bed: [bed]
    bathtubbasin: [bathtub, tub, bath tub, bath]
    stoveburner: [stove, burner, stovetop]
    coffeemachine: [coffee machine, coffee maker, coffeemaker, coffee pot]
    cart: [cart, rack, metal shelf, wire shelf]
    toiletpaperhanger: [toilet paper holder, toilet paper hanger, toilet paper dispenser, roll holder, holder]
    ottoman: [ottoman, foot rest, footrest, foot stool, footstool, stool, bench]
    safe: [safe]

  lamps:
    desklamp: [desk lamp, lamp, light, table lamp, small lamp]
    floorlamp:
      names: [floor lamp, lamp, light, tall lamp, standing lamp]
      hints: [floor, tall, card, keys, key chain, remote, statue, watch, plate, vase, candle, newspaper]

  containers:
    plate: [plate, tray, dish]
    pan: [pan, frying pan, skillet]
    bowl: [bowl]
    mug: {names: [mug, cup, coffee cup, white cup], hints: [coffee, pencil, pen, desk, dresser]}
    pot: {names: [pot, pan, saucepan], hints: [water]}
    cup: [cup, glass, wine glass, goblet]
    box: [box, carton]

  food:
    apple: [apple]
    potato: [potato]
    tomato: [tomato]
    bread: [bread, loaf, toast]
    lettuce: [lettuce, cabbage]

  other things:
    knife: [knife, knives]
    butterknife: [butter knife, knife, silver knife, gray knife]
    creditcard: [credit card, card]
    keychain: [keys, key chain, key ring]
    soapbar: [soap bar, soap, bar of soap]
    cellphone: [cell phone, phone, smartphone]
    remotecontrol: [remote control, remote, controller]
    toiletpaper: [toilet paper, toilet paper roll, paper roll, toilet roll, roll, tube]
    soapbottle: [soap bottle, bottle, soap dispenser, dispenser, lotion, soap container, pump bottle, bottle of soap, bottle of lotion, soap]
    spraybottle: [spray bottle, bottle, spray, cleaner]
    cloth: [cloth, rag, washcloth]
    pencil: [pencil]
    pen: [pen]
    book: [book]
    egg: [egg]
    candle: [candle, candlestick, candle stick]
    dishsponge: [sponge]
    cd: [cd, disc, disk, dvd]
    spoon: [spoon]
    newspaper: [newspaper, paper, news paper]
    handtowel: [hand towel, towel]
    alarmclock: [alarm clock, clock]
    fork: [fork]
    watch: [watch, wristwatch]
    ladle: [ladle, spoon, large spoon, big spoon, gold spoon, golden spoon, scoop]
    pillow: [pillow, cushion]
    spatula: [spatula, turner]
    statue: [statue, trophy, figurine, sculpture]
    vase: [vase]
    laptop: [laptop, computer, lap top]
    tissuebox: [tissue box, box of tissues, tissues]
    kettle: [kettle, tea pot, teapot]
    saltshaker: [salt shaker, shaker, salt]
    peppershaker: [pepper shaker, shaker, pepper, pepper mill, pepper grinder]
    tennisracket: [tennis racket, racket, racquet]
    wateringcan: [watering can, water can, pitcher]
    basketball: [basketball, ball]
    baseballbat: [baseball bat, bat]
    plunger: [plunger]
    winebottle: [wine bottle, bottle of wine, wine, bottle]
    glassbottle: [glass bottle, bottle, glass vase]

  towel holders:
    handtowelholder: [towel holder, towel ring, towel rack]

  objects: [list: other things, list: food, list: containers]
  receptacles: [list: furniture, list: containers]
  locations: [list: furniture, list: lamps, list: towel holders, list: objects]

# A value is a kind of thing, and a room may hold several of a kind: hence `interchangeable`.
skills:
  GotoLocation:
    phrases:
      - go|move|turn|step|continue|cross|return|veer|hang|make|look|come to the {location}
      - carry|bring|take|move to the {location}
      - head|make for the {location}
      - go|move|step|stand|stop in front of the {location}
      - stop|stand at the {location}
      - face|find|reach|locate the {location}
    arguments:
      location: {values: locations, interchangeable: true}

  PickupObject:
    phrases:
      - pick up the {object}
      - pickup the {object}
    arguments:
      object: {values: objects, interchangeable: true}
    preconditions: [hand empty]
    effects: [holding the object]

  PutObject:
    phrases:
      - put|throw|toss|sit|hang the {object} in the {receptacle}
    arguments:
      object: {values: objects, interchangeable: true}
      receptacle: {values: receptacles, interchangeable: true}
    preconditions: [holding the object]
    effects: [object at receptacle, hand empty]

  SliceObject:
    phrases:
      - slice the {object}
    arguments:
      object: {values: food, interchangeable: true}
    preconditions: [holding knife]
    effects: [object is sliced]

  CleanObject:
    phrases:
      - clean the {object}
      - clean the {object} and take
      - put the {object} and clean
      - put the {object} and clean and take
      - put the {object} in the sink|water and take
      - put the {object} and turn|run the water|faucet|tap
      - put the {object} and turn on the sink
      - put the {object} and fill the sink
      - fill the {object} with water
    arguments:
      object: {values: objects, interchangeable: true}
    preconditions: [holding the object]
    effects: [object is clean]

  HeatObject:
    phrases:
      - heat|cook|microwave the {object}
      - heat|cook|microwave the {object} and take
      - put the {object} and heat|cook|microwave
      - put the {object} and heat|cook|microwave and take
      - put the {object} in the microwave and take
      - put the {object} in the microwave and turn on
    arguments:
      object: {values: objects, interchangeable: true}
    preconditions: [holding the object]
    effects: [object is hot]

  CoolObject:
    phrases:
      - chill the {object}
      - chill the {object} and take
      - put the {object} and chill
      - put the {object} in the fridge|refrigerator|freezer and take
    arguments:
      object: {values: objects, interchangeable: true}
    preconditions: [holding the object]
    effects: [object is cold]

  ToggleObject:
    phrases:
      - turn on the {lamp}
    arguments:
      lamp: {values: lamps, interchangeable: true}
    effects: [lamp is lit]
