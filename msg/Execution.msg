# What the executor is doing.
std_msgs/Header header
string state  # one word
string task_id
uint64 revision  # of the answer that it acts on
Candidate step  # the one being run, waited for or asked about
string message  # a question, or why nothing runs
KeyValue[] extras
