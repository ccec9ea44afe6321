"""A small mobile manipulator with real action servers, to try the executor on."""
