entities:
  - {id: table}
  - {id: bowl, location: table}
  - {id: tray, location: table}
  - {id: red_block, name: red block, location: table}
  - {id: blue_block, name: blue block, location: table}
