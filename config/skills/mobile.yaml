# A base that drives, with one arm and one gripper. docs/skills.md explains the format.
version: 1
skills:
  go_to:
    phrases:
      - go|move|drive|navigate to the {place}
    arguments:
      place: entity
    effects: [robot at place]

  pick:
    phrases:
      - pick up the {object}
    arguments:
      object: entity
    preconditions: [hand empty, object is not fixed, near the object, object is reachable]
    effects: [holding the object]

  place:
    phrases:
      - put the {object} on|in the {target}
      - throw|toss the {object} into the {target}
    arguments:
      object: entity
      target: entity
    preconditions:
      - holding the object
      - target is not a person
      - near the target
      - target is reachable
      - target is not shut
    effects: [object at target, hand empty]

  hand_over:
    phrases:
      - hand|give|pass the {object} to the {person}
    arguments:
      object: entity
      person: entity
    preconditions: [holding the object, person is a person, near the person]
    effects: [object at person, hand empty]

  open:
    phrases:
      - open the {container}
    arguments:
      container: entity
    preconditions: [hand empty, near the container, container is reachable, container is not open]
    effects: [container is open]

  close:
    phrases:
      - close the {container}
    arguments:
      container: entity
    preconditions: [hand empty, near the container, container is reachable, container is open]
    effects: [container is not open]

  turn_on:
    phrases:
      - turn|switch on the {device}
    arguments:
      device: entity
    preconditions: [near the device, device is reachable, device is not on]
    effects: [device is on]

  turn_off:
    phrases:
      - turn|switch off the {device}
    arguments:
      device: entity
    preconditions: [near the device, device is reachable, device is on]
    effects: [device is not on]
