"""When Atlas speaks first: a day's slots, its timed tasks and the silence ladder."""
