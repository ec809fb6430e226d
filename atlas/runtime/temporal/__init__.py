"""A process's connection to Temporal, and its workers."""
