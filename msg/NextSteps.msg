# The planner's answer to one event.
std_msgs/Header header
uint64 revision  # the event's; 0 when an input was refused and made no event
string request_id
string task_id
string goal
string subgoal
uint32 steps_done
string status  # ok, done, idle, ask, blocked, paused, no_match or error
string message
string caption
builtin_interfaces/Time frame_stamp
Candidate[] candidates  # best first
float64 done_probability
bool world_checked  # the candidates were checked against the scene of this revision
string procedure  # the library procedure being followed, if any
uint32 procedure_step  # the number of the proposed step in it, from 1
uint32 procedure_length
string[] skipped  # its earlier steps that were never reported
Evidence[] evidence  # filled only when explain is on
float64 latency  # seconds
string model
KeyValue[] extras
