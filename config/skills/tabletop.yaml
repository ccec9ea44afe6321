# One arm with one gripper, over a table. docs/skills.md explains the format.
version: 1
skills:
  pick:
    phrases:
      - pick up the {object}
    arguments:
      object: entity
    preconditions: [hand empty]
    effects: [holding the object]

  place:
    phrases:
      - put the {object} on the {target}
      - throw|toss the {object} into the {target}
    arguments:
      object: entity
      target: entity
    preconditions: [holding the object]
    effects: [object at target, hand empty]

  open:
    phrases:
      - open the {container}
    arguments:
      container: entity
    preconditions: [hand empty, container is not open]
    effects: [container is open]

  close:
    phrases:
      - close the {container}
    arguments:
      container: entity
    preconditions: [hand empty, container is open]
    effects: [container is not open]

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
