"""Day plans: opening hours, estimates of what files leave out, and the solver."""
