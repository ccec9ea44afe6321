# One arm with one gripper, over a table. docs/skills.md explains the format.
version: 1
skills:
  pick:
    phrases:
      - pick up the {object}
    arguments:
      object: entity
    preconditions: [hand empty, object is not fixed, object is reachable]
    effects: [holding the object]

  place:
    phrases:
      - put the {object} on|in the {target}
      - throw|toss the {object} into the {target}
    arguments:
      object: entity
      target: entity
    preconditions: [holding the object, target is reachable, target is not shut]
    effects: [object at target, hand empty]

  open:
    phrases:
      - open the {container}
    arguments:
      container: entity
    preconditions: [hand empty, container is reachable, container is not open]
    effects: [container is open]

  close:
    phrases:
      - close the {container}
    arguments:
      container: entity
    preconditions: [hand empty, container is reachable, container is open]
    effects: [container is not open]

  turn_on:
    phrases:
      - turn|switch on the {device}
    arguments:
      device: entity
    preconditions: [device is reachable, device is not on]
    effects: [device is on]

  turn_off:
    phrases:
      - turn|switch off the {device}
    arguments:
      device: entity
    preconditions: [device is reachable, device is on]
    effects: [device is not on]

  rotate:
    phrases:
      - rotate|turn the {object} by {angle} degrees|deg|°
    arguments:
      object: entity
      angle: {type: number, min: -180, max: 180}
    preconditions: [holding the object]

  wait:
    phrases:
      - wait {seconds} seconds|sec|s
    arguments:
      seconds: {type: number, min: 0}
