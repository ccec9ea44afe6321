# One entry of the numbered log from which the task and the world are computed.
std_msgs/Header header
uint64 revision  # set by planner_node; it only grows
string request_id  # chosen by the sender; sending it again adds nothing
string kind  # goal, step, failed, answer and more; docs/ros-interface.md lists them
string text
string skill  # the skill that was executed, if any
Argument[] arguments
Entity[] entities  # what was observed, what the skill changed, or a snapshot's whole world
string caption
builtin_interfaces/Time frame_stamp
string note  # anything unusual about how the input was taken, such as why it has no caption
string log_id  # changes when planner_node starts a new log
KeyValue[] extras
