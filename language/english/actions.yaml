# Verbs, by the action that they name. Verbs share an entry only if one can stand for the other in a procedure.
actions:
  # Moving things
  take:
    say: pick, pick up, pickup, grab, grasp, grip, lift, lift up, get, take out, take up, take down, get out, get down,
      retrieve, collect, pick out, pull out, obtain, acquire, seize, snatch, scoop up, gather, gather up, lift out, hold,
      hold up, borrow, receive, sign out, catch, fish out, select, choose, snag, clutch, round up, dig out
    motion: take
    opposite: put
  steal: {motion: take, broader: take}
  lose: [misplace, mislay]
  remove: {say: "take off, take away, extract, withdraw, pull off, lift off, unstack, strip", motion: take, broader: take, opposite: insert}
  unload: {say: offload, motion: take, broader: take, opposite: load}
  unpack: {motion: take, opposite: pack}
  aspirate: {say: "draw up, suck up", motion: take, opposite: dispense}
  put:
    say: place, set, lay, put down, set down, lay down, deposit, position, stick, pop, leave, rest, plop, plonk, situate,
      set out, lay out, put out, drop off, tuck, slip, settle, stand, sit, park, seat, bung, whack, plunk, file, sling
    motion: put
  drop: {motion: put, broader: put}
  release: {say: let go, motion: put, broader: put}
  insert: {say: "put in, slot, slide in, push in", motion: put, broader: put}
  load: {say: load up, motion: put, broader: put}
  pack: {say: "pack up, box up", motion: put, broader: put}
  stack: {say: "pile, stack up, pile up", motion: put, broader: put}
  hang: {say: hang up, motion: put, broader: put}
  store: {say: "put away, stow, stash, stow away, pack away, store away, tidy away, file away, shelve, restock, stock, hide", motion: put, broader: put}
  add: {motion: put, broader: put, opposite: remove}
  throw: {say: "toss, chuck, fling, dunk, lob", motion: put, broader: put}
  arrange: {say: "organize, organise, rearrange, line up, align, sort, group, match, separate, distribute, pair, divide", motion: put}
  move: {say: "transfer, relocate, shift, transport, send, haul, wheel, move over, convey, reposition, ferry, lug", motion: move, broader: put}
  bring: {say: "carry, fetch, deliver, bring over, bring out, bring in, bring up, bring down", motion: move, broader: move}
  ship: {say: dispatch, motion: move, broader: move}
  return: {say: restore, motion: move, broader: put}
  push: {say: "shove, nudge", motion: move, opposite: pull}
  pull: {say: "drag, tug, yank, tow", motion: move}
  slide: {motion: move}
  swap: [exchange, interchange, trade, switch around]
  replace: [change, substitute]
  give: {say: "hand, hand over, pass, offer, serve, lend, loan, issue, present, provide, supply, feed, pass over, hand off", motion: give}
  pour: {say: "decant, tip, pour out, pour in, drizzle, pour off", motion: pour, broader: add}
  dispense: {motion: pour, broader: add}
  pipette: {say: "pipet, aliquot", motion: pour, broader: dispense}
  sprinkle: {say: scatter, motion: pour, broader: add}
  scoop: {say: "spoon, ladle", motion: pour, broader: add}
  empty: {say: "empty out, drain, dump, dump out, tip out", motion: pour, leaves: empty, opposite: fill}
  fill: {say: "fill up, refill, top up", leaves: full}
  spill: {motion: fall}
  fall: {say: "tumble, fall off, fall out, fall down, fall over, land, topple, roll off, slip out", motion: fall}
  discard: {say: "throw away, throw out, toss out, toss away, chuck out, chuck away, dispose, trash, bin, ditch, scrap, junk, rid", motion: discard}
  eject: {motion: discard, broader: discard}
  recycle: {motion: discard, broader: discard}
  compost: {motion: discard, broader: discard}
  clear: [clear off, clear up, clear out, clear away, bus, declutter]
  tidy: [tidy up, clean up, clean off, clean out, straighten up, neaten]
  raise: {say: "elevate, hoist", opposite: lower}
  lower: []

  # Moving oneself
  go:
    say: walk, drive, navigate, head, travel, proceed, approach, come, enter, step, veer, cross, visit, reach, arrive, go over,
      walk over, head over, come over, walk up, come in, go in, hurry, advance, meet
    motion: go
  exit: {say: "go out, depart", motion: go}
  face: []
  follow: [accompany]
  guide: [escort, lead]
  wait: [pause, hold on]
  stay: [remain]

  # States
  open: {say: "open up, reopen", leaves: open, opposite: close}
  close: {say: "shut, close up, slam", leaves: closed}
  turn on: {say: "switch on, power on, power up, activate, flip on, flick on, fire up, boot up, boot, toggle on, light up, light, enable, ignite, illuminate", leaves: "on", opposite: turn off}
  turn off: {say: "switch off, power off, power down, deactivate, shut off, shut down, flip off, flick off, toggle off, turn out, disable, extinguish, blow out, kill, cut off", leaves: "off"}
  start: {say: "begin, run, start up, launch", leaves: "on", opposite: stop}
  stop: {say: halt, leaves: "off"}
  toggle: [switch, flick]
  lock: {say: lock up, leaves: locked, opposite: unlock}
  unlock: {leaves: unlocked}
  seal: {say: reseal, leaves: sealed, opposite: unseal}
  unseal: {leaves: unsealed}
  cap: {say: recap, leaves: closed, broader: close, opposite: uncap}
  uncap: {say: decap, leaves: open, broader: open}
  cover: {leaves: covered, opposite: uncover}
  uncover: {leaves: uncovered}
  plug in: {say: plug, leaves: plugged, opposite: unplug}
  unplug: {leaves: unplugged}
  connect: {say: "hook up, reconnect", leaves: connected, opposite: disconnect}
  disconnect: {leaves: disconnected}
  charge: {say: recharge, leaves: charged}
  wear: [put on, don]
  fold: {say: fold up, leaves: folded, opposite: unfold}
  unfold: {leaves: unfolded}
  wrap: {say: wrap up, leaves: wrapped, opposite: unwrap}
  unwrap: {leaves: unwrapped}
  increase: {say: turn up, opposite: decrease}
  decrease: [turn down, reduce, dim]
  adjust: [tune, regulate]

  # Cleaning
  clean: {leaves: clean}
  wash: {say: "wash up, wash off, wash out, launder", leaves: clean, broader: clean}
  rinse: {say: "rinse off, rinse out, flush", leaves: clean, broader: wash}
  wipe: {say: "wipe down, wipe off, wipe up, swab", leaves: clean, broader: clean}
  scrub: {say: scour, leaves: clean, broader: clean}
  dust: {leaves: clean, broader: clean}
  sweep: {say: sweep up, broader: clean}
  mop: {say: mop up, broader: clean}
  vacuum: {say: hoover, broader: clean}
  disinfect: {say: "sanitize, sanitise", broader: clean}
  sterilize: {say: "sterilise, autoclave", leaves: sterile}
  polish: [buff]
  dry: {say: "dry off, blot", leaves: dry, opposite: wet}
  wet: {say: "moisten, dampen", leaves: wet}
  soak: {say: "steep, immerse, submerge", leaves: wet}
  spray: [mist, spritz]
  water: []
  iron: []

  # Cooking, and the bench
  heat: {say: "heat up, warm, warm up, reheat", leaves: hot, opposite: cool}
  preheat: {leaves: hot, broader: heat}
  microwave: {leaves: hot, broader: heat}
  cook: {leaves: cooked}
  boil: {leaves: cooked, broader: cook}
  simmer: {leaves: cooked, broader: cook}
  fry: {say: "saute, sauté, sear", leaves: cooked, broader: cook}
  bake: {leaves: cooked, broader: cook}
  roast: {leaves: cooked, broader: cook}
  grill: {say: broil, leaves: cooked, broader: cook}
  steam: {leaves: cooked, broader: cook}
  toast: {leaves: toasted, broader: cook}
  cool: {say: "chill, cool down, cool off", leaves: cold}
  refrigerate: {leaves: cold, broader: cool}
  freeze: {leaves: frozen, opposite: thaw}
  thaw: {say: defrost, leaves: thawed}
  melt: {leaves: melted}
  cut: {say: cut up, leaves: sliced}
  slice: {say: slice up, leaves: sliced, broader: cut}
  chop: {say: "chop up, dice, mince", leaves: sliced, broader: cut}
  halve: {leaves: sliced, broader: cut}
  trim: {say: snip, broader: cut}
  peel: {leaves: peeled}
  grate: [shred]
  grind: [mill]
  crush: [mash, squash, smash]
  crack: []
  squeeze: [wring]
  knead: []
  season: []
  spread: [smear]
  apply: []
  mix: [combine, mix up]
  stir: {broader: mix}
  whisk: {say: "beat, whip", broader: mix}
  blend: {say: puree, broader: mix}
  vortex: {broader: mix}
  shake: {say: agitate, broader: mix}
  swirl: {broader: mix}
  resuspend: {broader: mix}
  spin: [centrifuge, spin down]
  incubate: []
  dilute: []
  dissolve: []
  filter: [strain, sieve, sift]
  elute: []
  dip: []
  weigh: [weigh out]
  measure: [read, measure out]
  count: []
  tare: []
  calibrate: []
  label: {say: "mark, tag", leaves: labelled}
  scan: {leaves: scanned}
  record: [note, log, write down, note down]
  write: {broader: record}
  print: []
  photograph: []

  # The workshop
  attach: {say: "fit, mount, install, affix, fix on", motion: put, leaves: attached, opposite: detach}
  detach: {say: "unmount, uninstall, dismount", motion: take, leaves: detached, broader: remove}
  fasten: {say: secure, opposite: unfasten}
  unfasten: [undo]
  tighten: {say: "tighten up, torque", leaves: tight, opposite: loosen}
  loosen: {say: slacken, leaves: loose}
  screw: {say: "screw in, screw on", opposite: unscrew}
  unscrew: []
  clamp: {leaves: clamped, opposite: unclamp}
  unclamp: {leaves: unclamped}
  glue: []
  tape: []
  solder: []
  weld: []
  drill: [bore]
  hammer: []
  sand: []
  paint: []
  lubricate: [grease, oil]
  tie: {opposite: untie}
  untie: []
  repair: [fix, mend]
  press: [press down, push down, depress, click, tap, hit]
  rotate: [turn, twist]
  flip: [flip over, turn over, invert]
  tilt: []
  roll: []
  knock: [knock over, knock down, tip over, push over]
  touch: [handle, disturb, bump, mess]

  # Making and unmaking
  make: {say: "prepare, prep, create, produce, form, build, set up, brew, construct", motion: make}
  assemble: {motion: make, broader: make, opposite: disassemble}
  disassemble: [dismantle, take apart]
  buy: {say: "purchase, order", motion: make}
  eat: {say: "eat up, consume, devour, swallow", motion: destroy}
  drink: {motion: destroy}
  destroy: {say: "burn, incinerate, use up", motion: destroy}
  sell: {motion: destroy}
  break: {say: shatter, leaves: broken}

  # Looking, speaking, wanting
  check: [inspect, examine, verify, look, confirm, look over, check on, observe]
  find: [locate, search, seek, look up, spot]
  see: [notice]
  show: []
  point: []
  say: [tell, announce, speak, report, ask, answer, greet, call, inform]
  use: [utilize, operate]
  want: [need, like, love, fancy, require, crave, prefer, wish]
  have: [contain, own]
  keep: []
  belong: [live]
  finish: [complete, end]
  repeat: [redo]
  skip: [omit, ignore, forget, miss]
  fail: []
  let: [allow]
