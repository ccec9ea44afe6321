# What a camera frame shows, in words.
std_msgs/Header header  # the frame's
string text
KeyValue[] extras
