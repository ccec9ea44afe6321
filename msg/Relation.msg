# An edge of the scene graph. subject is an entity id; object is an entity id, a place or "robot".
string subject
string predicate
string object
