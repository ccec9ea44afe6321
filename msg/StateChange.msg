# What one event did to one entity.
string entity  # its id
string kind  # create, move or destroy
string from_location
string to_location
