"""The ROS shell that carries calls out."""
