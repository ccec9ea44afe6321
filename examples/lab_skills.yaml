# A pipetting robot for the dye plate of lab.md: arguments from a list, by pattern and as numbers.
version: 1
lists:
  liquids:
    buffer: [buffer, PBS]
    ethanol: [ethanol, EtOH]
    dye: [dye]
skills:
  dispense:
    phrases:
      - pipette|dispense|add|transfer {volume} µL|uL|microlitres|microliters of {liquid} into {well}
    arguments:
      volume: {type: number, min: 0.5, max: 1000}
      liquid: liquids
      well: {type: text, pattern: "[A-H](1[0-2]|[1-9])"}
  shake:
    phrases:
      - shake|mix the plate for {seconds} seconds|s
    arguments:
      seconds: {type: integer, min: 1}
  spin:
    phrases:
      - spin|centrifuge the plate for {seconds} seconds|s
    arguments:
      seconds: {type: integer, min: 1, max: 600}
  load:
    phrases:
      - put the plate on the {station}
    arguments:
      station: [deck, reader]
    effects: [plate at station]
  seal:
    phrases: [seal|cover the plate]
    preconditions: [plate is not sealed]
    effects: [plate is sealed]
