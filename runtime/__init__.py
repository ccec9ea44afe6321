"""What the product does with an event, with no ROS in it."""
