"""How a trader judges: the twelve signals, the first domino, the price of leaving the plan, and the predictions."""
