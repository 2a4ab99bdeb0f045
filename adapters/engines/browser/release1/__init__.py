"""What only goldens of format 1 need."""
