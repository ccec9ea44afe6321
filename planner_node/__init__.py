"""The ROS shell around the captioner and the planner."""
