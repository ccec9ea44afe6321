# One proposed next step.
string text
float64 probability
string source  # generated, library or skill
string skill  # empty when there is no skill file or no skill fits
Argument[] arguments
string conflict  # why it dropped in rank or cannot be executed; empty if nothing speaks against it
