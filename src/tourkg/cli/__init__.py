"""The typer commands: printing and nothing else."""
