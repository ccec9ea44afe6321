"""The executor's rules, with no ROS in them. `docs/executor.md` states them for users."""
