# The world after one event.
std_msgs/Header header
uint64 revision
string task_id
uint32 steps_done
Entity[] entities  # longest unmentioned first
Relation[] relations
StateChange[] changes  # since the previous revision
string message  # a warning or an error about this revision
string model
string log_id  # the event's
KeyValue[] extras
