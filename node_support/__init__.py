"""What the nodes need from ROS."""
