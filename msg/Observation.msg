# What a detector sees. Each entity needs an id or a name; entities left out stay as they are.
std_msgs/Header header
Entity[] entities
KeyValue[] extras
