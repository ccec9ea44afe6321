"""Plain data and rules. Nothing here needs torch or ROS."""
