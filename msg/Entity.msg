# A thing in the world. Poses stay in TF; id may name the thing's frame.
string id
string name
bool exists true
string location  # words from the text, "robot" when held, "?" when unknown; empty in an input means not stated
float64 confidence 1.0
string source  # what last placed it: world, observation, skill, text or caption
builtin_interfaces/Time stamp  # when
bool seen  # named by the latest caption, or reported by a detector since it last moved
KeyValue[] attributes
