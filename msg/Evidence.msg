# A piece of the planner's input, and how much it counted.
string kind
string text
float64 weight
