"""What both nodes need from ROS."""
