# A small office, for the skill file `mobile`.
entities:
  - {id: kitchen, attributes: {fixed: true}}
  - {id: office, attributes: {fixed: true}}
  - {id: fridge, location: kitchen, attributes: {fixed: true, open: false}}
  - {id: sink, location: kitchen, attributes: {fixed: true}}
  - {id: desk, location: office, attributes: {fixed: true}}
  - {id: lamp, location: desk, attributes: {fixed: true, "on": true}}
  - {id: user, location: office, attributes: {person: true}}
  - {id: juice, name: orange juice, location: fridge}
  - {id: mug_1, name: mug, location: desk, attributes: {colour: red}}
  - {id: mug_2, name: mug, location: desk, attributes: {colour: blue}}
