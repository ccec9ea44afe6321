"""Training the tracker."""
