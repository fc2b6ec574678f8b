"""Speed and memory beside the peers. Each module's `rows()` yields its `timing.Row`s."""
