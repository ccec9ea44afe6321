# One argument of a skill call.
string name
string value
string entity_id  # the entity that the value stands for, if it is one in the world
