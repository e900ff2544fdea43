"""The user's work and the jobs done on it, without Qt. Internal: the public API is what `altsmith` exports."""
