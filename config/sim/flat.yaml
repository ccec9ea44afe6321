# The flat of `stepgraph sim`. docs/world.md explains the format.
entities:
  - {id: kitchen, attributes: {fixed: true}}
  - {id: living_room, name: living room, attributes: {fixed: true}}
  - {id: counter, location: kitchen, attributes: {fixed: true}}
  - {id: fridge, location: kitchen, attributes: {fixed: true, open: false}}
  - {id: sink, location: kitchen, attributes: {fixed: true}}
  - {id: table, location: living_room, attributes: {fixed: true}}
  - {id: shelf, location: living_room, attributes: {fixed: true}}
  - {id: lamp, location: living_room, attributes: {fixed: true, on: false}}
  - {id: user, location: living_room, attributes: {person: true}}
  - {id: robot, location: table}
  - {id: soda, location: fridge}
  - {id: milk, location: counter}
  - {id: apple, location: counter}
  - {id: red_mug, name: mug, location: table, attributes: {colour: red}}
  - {id: blue_mug, name: mug, location: shelf, attributes: {colour: blue}}
  - {id: book, location: table}
