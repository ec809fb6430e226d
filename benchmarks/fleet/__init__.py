"""A real `atlas up` under load, measured from outside: by the fakes' clocks and the operating system's counters."""
