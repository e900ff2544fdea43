"""The stages of training. Each is one or more phases: a number of steps that the loop can stop and go on with."""
