"""Rules and facts make stacks, stacks make a plan, and both the dice and the odds read that plan."""
